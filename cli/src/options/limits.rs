use std::time::Duration;

use sprague::Limits;

use crate::terminal;

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitOptions {
    /// Refuse a question that needs more time than this [default: 20]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    max_seconds: Option<Duration>,
    /// Refuse a question that needs more memory than this [default: 1024]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u64).range(1..1 << 40))]
    max_memory: Option<u64>,
}

impl LimitOptions {
    pub fn limits(&self) -> Limits {
        self.over(Limits::default())
    }

    pub fn over(&self, defaults: Limits) -> Limits {
        let time = self.max_seconds.unwrap_or(defaults.time());
        let memory = self.max_memory.map_or(defaults.memory(), |mib| mib << 20);
        defaults.with_time(time).with_memory(memory).with_observer(terminal::observe)
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected a positive number of seconds")
}
