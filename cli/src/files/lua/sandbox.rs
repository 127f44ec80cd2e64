//! A Lua state with no way out, and bounds on its time and memory.

use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use mlua::{Function, HookTriggers, Lua, LuaOptions, StdLib, Value, Variadic, VmState};
use sprague::{Error, ErrorKind, Limits};

use super::clock::Clock;
use super::expanding;
use crate::render::{abridge, printable};

/// What Lua calls the rule file in its messages.
const CHUNK: &str = "rules";

pub(super) struct Sandbox {
    lua: Lua,
    is_hooked: AtomicBool,
    driver: Function,
    moves: Function,
    clock: Arc<Clock>,
    name: String,
    line: usize,
    /// The place of `moves`.
    pub(super) origin: String,
    pub(super) size: Option<usize>,
}

/// The two lists of `prelude.lua`.
pub(super) struct Listed {
    pub(super) lone: Vec<u64>,
    pub(super) sums: Vec<u64>,
}

impl Sandbox {
    pub(super) fn load(
        name: &str,
        source: &str,
        arguments: &[i64],
        limits: &Limits,
    ) -> Result<Self, Error> {
        let clock = Clock::new(name, limits.time() / 4)
            .map_err(|error| fault(name, 1, &error.to_string(), ""))?;
        let refuse = |error: mlua::Error| fault(name, 1, &describe(&error), "");
        let (lua, driver) = open(&clock, arguments, limits).map_err(refuse)?;
        let source =
            source.strip_prefix("#!").map_or(source.to_owned(), |rest| format!("--{rest}"));
        let chunk =
            lua.load(source).set_name(format!("={CHUNK}")).set_mode(mlua::chunk::ChunkMode::Text);
        let moves = chunk.into_function().map_err(refuse)?;
        let mut sandbox = Self {
            lua,
            is_hooked: false.into(),
            driver,
            moves,
            clock,
            name: name.to_owned(),
            line: 1,
            origin: String::new(),
            size: None,
        };
        sandbox.call(None, true, true)?;
        let Ok(Value::Function(moves)) = sandbox.lua.globals().raw_get("moves") else {
            return Err(fault(
                name,
                1,
                "expected a global function `moves`, as in `function moves(n) … end`",
                "",
            ));
        };
        let info = moves.info();
        sandbox.line = info.line_defined.unwrap_or(1);
        sandbox.origin = format!("{name}:{}:1", sandbox.line);
        sandbox.size = (!info.is_vararg).then_some(info.num_params.into());
        if sandbox.size == Some(0) {
            return Err(fault(
                name,
                sandbox.line,
                "`moves` needs a parameter for each number of a position, or `...`",
                "",
            ));
        }
        Ok(Self { moves, ..sandbox })
    }

    /// The moves from `position`; `carefully` checks each as it is made.
    pub(super) fn list(
        &self,
        position: &[u64],
        carefully: bool,
        exact: bool,
    ) -> Result<Listed, Error> {
        if position.iter().any(|&number| i64::try_from(number).is_err()) {
            let message =
                format!("{}: Lua's integers end below 2^63, {}", self.origin, expanding(position));
            return Err(Error::new(ErrorKind::MemoryLimit, message));
        }
        self.call(Some(position), carefully, exact)
    }

    /// The hook stops a late call at its very line, but halves Lua's speed. Without it, the
    /// clock's own thread keeps the limit.
    fn set_hook(&self, wanted: bool) -> mlua::Result<()> {
        if self.is_hooked.swap(wanted, Relaxed) == wanted {
            return Ok(());
        }
        self.lua.remove_hook();
        let clock = self.clock.clone();
        let hook = move |_: &Lua, _: &mlua::debug::Debug| match must_stop(&clock) {
            true => Err(mlua::Error::runtime("stopped")),
            false => Ok(VmState::Continue),
        };
        if wanted {
            self.lua.set_hook(HookTriggers::new().every_nth_instruction(10_000), hook)
        } else {
            Ok(())
        }
    }

    fn call(
        &self,
        position: Option<&[u64]>,
        carefully: bool,
        exact: bool,
    ) -> Result<Listed, Error> {
        let numbers: Variadic<u64> = position.unwrap_or_default().iter().copied().collect();
        let call = || {
            self.set_hook(carefully)?;
            self.driver.call::<(bool, mlua::LuaString, Value)>((
                &self.moves,
                self.size,
                carefully,
                exact,
                numbers,
            ))
        };
        let (result, is_overdue) = self.clock.time(position, self.line, call);
        let (problem, line) = match result {
            Ok((true, lone, Value::String(sums))) => {
                return Ok(Listed { lone: unpack(&lone), sums: unpack(&sums) });
            }
            Ok((_, problem, line)) => (problem.to_string_lossy(), line.as_usize()),
            Err(error) => (describe(&error), None),
        };
        let doing = position.map_or(String::new(), |position| format!(", {}", expanding(position)));
        let line = line.unwrap_or(self.line);
        let limit =
            |kind, cause: &str| Error::new(kind, format!("{}:{line}:1: {cause}{doing}", self.name));
        Err(if crate::terminal::check_interrupt().is_err() {
            Error::new(ErrorKind::Interrupted, "interrupted")
        } else if is_overdue {
            limit(ErrorKind::TimeLimit, &self.clock.complaint())
        } else if problem.contains("not enough memory") {
            limit(ErrorKind::MemoryLimit, "the rules took over a quarter of the memory limit")
        } else {
            fault(&self.name, line, &problem, &doing)
        })
    }
}

fn must_stop(clock: &Clock) -> bool {
    clock.is_overdue() || crate::terminal::check_interrupt().is_err()
}

/// A new state with the prelude run, and the prelude's driver.
fn open(clock: &Arc<Clock>, arguments: &[i64], limits: &Limits) -> mlua::Result<(Lua, Function)> {
    let lua = Lua::new_with(
        StdLib::MATH | StdLib::STRING | StdLib::TABLE | StdLib::UTF8,
        LuaOptions::default(),
    )?;
    lua.globals().set("args", arguments.to_vec())?;
    let clock = clock.clone();
    let helpers = (
        lua.create_function(|lua, ()| Ok(current_line(lua)))?,
        lua.create_function(move |_, ()| Ok(must_stop(&clock)))?,
        lua.create_function(|_, text: mlua::LuaString| {
            let _ = writeln!(std::io::stderr(), "{}", printable(&text.to_string_lossy()));
            Ok(())
        })?,
    );
    let driver = lua.load(include_str!("prelude.lua")).set_name("=prelude").call(helpers)?;
    lua.set_memory_limit(usize::try_from(limits.memory() / 4).unwrap_or(usize::MAX))?;
    Ok((lua, driver))
}

/// The line of the rule file that is running.
fn current_line(lua: &Lua) -> Option<usize> {
    let line = |frame: &mlua::debug::Debug| {
        frame.current_line().filter(|_| frame.source().short_src.as_deref() == Some(CHUNK))
    };
    (0..50).map_while(|level| lua.inspect_stack(level, line)).flatten().next()
}

fn unpack(packed: &mlua::LuaString) -> Vec<u64> {
    packed.as_bytes().as_chunks().0.iter().map(|&bytes| u64::from_ne_bytes(bytes)).collect()
}

fn describe(error: &mlua::Error) -> String {
    match error {
        mlua::Error::SyntaxError { message, .. } | mlua::Error::RuntimeError(message) => {
            message.clone()
        }
        other => other.to_string(),
    }
}

/// An error in the file. Lua's own `rules:LINE:` before `problem` overrides `line`.
fn fault(name: &str, line: usize, problem: &str, doing: &str) -> Error {
    let placed =
        problem.strip_prefix(CHUNK).and_then(|rest| rest.strip_prefix(':')?.split_once(": "));
    let (line, problem) =
        placed.and_then(|(line, rest)| Some((line.parse().ok()?, rest))).unwrap_or((line, problem));
    let problem = abridge(printable(problem.lines().next().unwrap_or_default()), 300);
    Error::new(ErrorKind::File, format!("{name}:{line}:1: {problem}{doing}"))
}
