//! What the worker offers: see `web/src/solver/worker.ts` and `lua.ts`.

use wasm_bindgen::prelude::*;

#[cfg(not(target_family = "wasm"))]
pub(crate) use unwatched::{entries, part, progress, wants_part};

/// Outside a browser, as under a fuzzer, nobody watches.
#[cfg(not(target_family = "wasm"))]
mod unwatched {
    pub(crate) fn progress(_done: f64, _total: Option<f64>) {}
    pub(crate) fn part(_json: &str) {}
    pub(crate) fn entries(_entries: &[u32]) {}

    pub(crate) fn wants_part() -> bool {
        false
    }
}

#[cfg(target_family = "wasm")]
#[wasm_bindgen(js_namespace = host)]
extern "C" {
    pub(crate) fn progress(done: f64, total: Option<f64>);

    /// Whether it is time for another part of an answer.
    #[wasm_bindgen(js_name = wantsPart)]
    pub(crate) fn wants_part() -> bool;

    pub(crate) fn part(json: &str);

    /// Those of the table that comes next, as a part or as the answer. They are too many for JSON.
    pub(crate) fn entries(entries: &[u32]);
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = host, js_name = openLua)]
    pub(crate) fn open_lua(most_bytes: f64) -> LuaState;

    pub(crate) type LuaState;

    #[wasm_bindgen(method)]
    pub(crate) fn command(
        state: &LuaState,
        milliseconds: f64,
        most_ticks: Option<f64>,
        values: Vec<JsValue>,
    ) -> bool;

    #[wasm_bindgen(method, getter)]
    pub(crate) fn bytes(state: &LuaState) -> Vec<u8>;

    #[wasm_bindgen(method, getter)]
    pub(crate) fn number(state: &LuaState) -> u32;

    #[wasm_bindgen(method, getter)]
    pub(crate) fn ticks(state: &LuaState) -> f64;

    #[wasm_bindgen(method, js_name = isSpent)]
    pub(crate) fn is_spent(state: &LuaState) -> bool;

    #[wasm_bindgen(method, js_name = isLate)]
    pub(crate) fn is_late(state: &LuaState) -> bool;

    #[wasm_bindgen(method)]
    pub(crate) fn close(state: &LuaState);
}
