//! The two servers, each in a process of its own, and what Linux says that they use.

use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

pub struct Process {
    child: Child,
    pub address: SocketAddr,
}

impl Process {
    /// With the usual limits, but for those on one address and on how fast a client may play ahead.
    pub fn server(data: &Path) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_chicane-server"));
        command.args(["--listen", "127.0.0.1:0", "--linger-seconds", "1", "--silent-seconds", "900"]);
        for limit in ["--connections-per-address", "--uploads-per-hour", "--messages-per-second"] {
            command.args([limit, "100000"]);
        }
        Self::start(command.arg("--data").arg(data))
    }

    pub fn echo() -> Self {
        Self::start(Command::new(std::env::current_exe().unwrap()).arg("--echo"))
    }

    fn start(command: &mut Command) -> Self {
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        let mut log = BufReader::new(child.stderr.take().unwrap()).lines().map_while(Result::ok);
        let line = log.next().unwrap_or_default();
        let address = line.split_once("http://").and_then(|(_, rest)| rest.split(' ').next()?.parse().ok());
        std::thread::spawn(move || {
            log.filter(|line| !line.contains("INFO")).for_each(|line| eprintln!("{line}"))
        });
        Self { child, address: address.expect(&line) }
    }

    fn read(&self, file: &str) -> String {
        std::fs::read_to_string(format!("/proc/{}/{file}", self.child.id())).unwrap_or_default()
    }

    pub fn memory(&self) -> String {
        let status = self.read("status");
        let number = |name: &str| -> u64 {
            let line = status.lines().find_map(|line| line.strip_prefix(name));
            line.and_then(|line| line.split_whitespace().next()?.parse().ok()).unwrap_or(0)
        };
        let [now, peak] = ["VmRSS:", "VmHWM:"].map(|name| number(name) * 1024 / 1_000_000);
        format!("{now} MB (at most {peak}), {} threads", number("Threads:"))
    }

    /// In user and system mode, which `stat` counts in hundredths of a second.
    pub fn time_used(&self) -> Duration {
        let stat = self.read("stat");
        let ticks = stat.split(' ').skip(13).take(2).filter_map(|ticks| ticks.parse::<u64>().ok());
        Duration::from_millis(10 * ticks.sum::<u64>())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

pub fn allow_many_sockets() {
    #[cfg(target_os = "linux")]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        let limit = getrlimit(Resource::Nofile);
        setrlimit(Resource::Nofile, Rlimit { current: limit.maximum, ..limit }).ok();
    }
}
