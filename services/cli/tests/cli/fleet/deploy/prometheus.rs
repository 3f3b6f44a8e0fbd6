//! A real Prometheus, with compose's settings and the addresses of workers on this machine.

use std::process::Command;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde_json::{Value, json};

use super::{items, output_of, text};
use crate::fleet::servers::{free_port, get, start_logged, tool};
use crate::harness::{Project, Running, checkout, wait_until};

pub struct Prometheus {
    port: u16,
    started: u64,
    _server: Running,
}

impl Prometheus {
    pub fn start(project: &Project, ports: impl Iterator<Item = u16>) -> Self {
        let original = checkout().join("deploy/prometheus.yaml");
        output_of(Command::new(tool("promtool")).args(["check", "config"]).arg(&original));
        let mut config: Value = serde_saphyr::from_str(&std::fs::read_to_string(original).unwrap()).unwrap();
        config["global"]["scrape_interval"] = json!("1s");
        let job = config["scrape_configs"][0].as_object_mut().unwrap();
        job.remove("dns_sd_configs").unwrap();
        let targets: Vec<_> = ports.map(|port| format!("127.0.0.1:{port}")).collect();
        job.insert("static_configs".to_owned(), json!([{ "targets": targets }]));
        project.write("prometheus/prometheus.yml", config.to_string());

        let (port, mut command) = (free_port(), Command::new(tool("prometheus")));
        command.current_dir(project.path("prometheus")).arg(format!("--web.listen-address=127.0.0.1:{port}"));
        command.args(["--config.file=prometheus.yml", "--storage.tsdb.path=data"]);
        Self { port, started: now(), _server: start_logged(&mut command, &project.path("prometheus/log")) }
    }

    /// Until the query has had a value above 0 at some moment, as a graph of it would show.
    #[track_caller]
    pub fn wait_for(&self, query: &str) {
        wait_until(&format!("{query} is above 0"), || {
            std::thread::sleep(Duration::from_millis(50));
            let range = [("start", self.started), ("end", now()), ("step", 1)]
                .map(|(name, value)| (name, value.to_string()));
            let mut form = url::form_urlencoded::Serializer::new(String::new());
            let form = form.append_pair("query", query).extend_pairs(range).finish();
            let reply = get(self.port, &format!("/api/v1/query_range?{form}")).unwrap_or_default();
            let reply: Value = serde_json::from_str(&reply).unwrap_or_default();
            let samples = items(&reply["data"]["result"]).flat_map(|series| items(&series["values"]));
            samples.map(|sample| text(&sample[1]).parse::<f64>().unwrap()).any(|value| value > 0.0)
        });
    }
}

fn now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_secs()
}
