//! Playproof's containers, as compose and Helm themselves describe them, and as processes on this machine.

use std::collections::BTreeMap;
use std::process::Command;

use serde_json::Value;

use super::{items, output_of, text};
use crate::fleet::Fleet;
use crate::fleet::servers::{S3_PASSWORD, S3_USER, free_port, tool};
use crate::harness::{Project, Running, checkout};

pub const NATS_TOKEN: &str = "a-test-token";
pub const VIEW_TOKEN: &str = "a-test-token-for-the-viewer";
pub const MODEL_KEY: &str = "sk-stand-in-0123456789";
const MODEL_VARIABLES: [(&str, &str); 2] =
    [("OPENAI_API_KEY", MODEL_KEY), ("OPENAI_BASE_URL", "http://model:80")];

#[derive(Debug, Clone)]
pub struct Container {
    /// A role, or `viewer`.
    pub name: String,
    pub arguments: Vec<String>,
    pub variables: BTreeMap<String, String>,
    /// The path that its readiness check asks for.
    pub readiness: String,
    /// Stands for the port that it is told to listen on and checked at.
    pub port: u16,
    own_port: String,
}

impl Container {
    /// Only addresses change: `ports` has the loopback port for each `HOST:PORT`.
    pub fn start(&self, fleet: &Fleet, ports: &[(&str, u16)]) -> Running {
        let own = format!("0.0.0.0:{}", self.own_port);
        let on_loopback = |given: &String| {
            let ports = ports.iter().copied().chain([(own.as_str(), self.port)]);
            let mapped =
                ports.fold(given.clone(), |text, (from, to)| text.replace(from, &format!("127.0.0.1:{to}")));
            let is_address = mapped.contains(':') && !mapped.starts_with("s3://");
            assert!(!is_address || mapped.contains("127.0.0.1:"), "{given} has no stand-in");
            mapped
        };
        let mut command = Command::new(env!("CARGO_BIN_EXE_playproof"));
        command.args(self.arguments.iter().map(on_loopback)).env_clear();
        // In place of the image's browser.
        command.envs(std::env::vars().filter(|(name, _)| name == "PATH" || name == "PLAYPROOF_CHROMIUM"));
        fleet.start_apart(command.envs(self.variables.iter().map(|(name, value)| (name, on_loopback(value)))))
    }
}

/// On a copy, so that a developer's own keys beside the original are not read.
pub fn compose_command(project: &Project) -> Command {
    project.write("deploy/compose.yaml", std::fs::read(checkout().join("deploy/compose.yaml")).unwrap());
    let mut command = Command::new(tool("docker-compose"));
    command.current_dir(project.path("deploy")).env_clear().env("HOME", project.path(""));
    command.args(["--profile", "assets", "config", "--format", "json"]);
    command
}

pub fn compose_config(project: &Project) -> Value {
    let lines = |pairs: &[(&str, &str)]| {
        pairs.iter().map(|(name, value)| format!("{name}={value}\n")).collect::<String>()
    };
    let secrets = [
        ("NATS_TOKEN", NATS_TOKEN),
        ("S3_USER", S3_USER),
        ("S3_PASSWORD", S3_PASSWORD),
        ("PLAYPROOF_VIEW_TOKEN", VIEW_TOKEN),
        ("GRAFANA_PASSWORD", "unused"),
    ];
    project.write("deploy/.env", lines(&secrets)).write("deploy/models.env", lines(&MODEL_VARIABLES));
    serde_json::from_str(&output_of(&mut compose_command(project))).unwrap()
}

/// One for each replica.
pub fn of_compose(config: &Value) -> Vec<Container> {
    let services =
        config["services"].as_object().unwrap().iter().filter(|(_, service)| service["build"].is_object());
    let replicas = services
        .flat_map(|entry| std::iter::repeat_n(entry, entry.1["scale"].as_u64().unwrap_or(1) as usize));
    let container = |(name, service): (&String, &Value)| {
        let check: url::Url = text(items(&service["healthcheck"]["test"]).last().unwrap()).parse().unwrap();
        Container {
            name: name.clone(),
            arguments: serde_json::from_value(service["command"].clone()).unwrap(),
            variables: serde_json::from_value(service["environment"].clone()).unwrap(),
            readiness: check.path().to_owned(),
            port: free_port(),
            own_port: check.port().unwrap().to_string(),
        }
    };
    replicas.map(container).collect()
}

/// With the chart's example values, and `words` after them.
pub fn helm_command(words: &str) -> Command {
    let mut command = Command::new(tool("helm"));
    command.current_dir(checkout().join("deploy/helm")).env("KUBECONFIG", "/dev/null");
    command.args(["template", "games", ".", "--values", "example.yaml"]).args(words.split_whitespace());
    command
}

pub fn chart(words: &str) -> Vec<Value> {
    serde_saphyr::from_multiple(&output_of(&mut helm_command(words))).unwrap()
}

pub fn of_kind<'a>(objects: &'a [Value], kind: &'a str) -> impl Iterator<Item = &'a Value> {
    objects.iter().filter(move |object| object["kind"] == kind)
}

/// One for each Deployment.
pub fn of_chart(objects: &[Value]) -> Vec<Container> {
    let nats = format!("nats://{NATS_TOKEN}@nats.infra:4222");
    let secret = |name: &str| match name {
        "playproof-connection" => {
            vec![
                ("PLAYPROOF_NATS", &*nats),
                ("AWS_ACCESS_KEY_ID", S3_USER),
                ("AWS_SECRET_ACCESS_KEY", S3_PASSWORD),
            ]
        }
        "playproof-models" => MODEL_VARIABLES.to_vec(),
        "playproof-viewer" => vec![("PLAYPROOF_VIEW_TOKEN", VIEW_TOKEN)],
        _ => panic!("there is no secret {name}"),
    };
    let container = |deployment: &Value| {
        let container = &deployment["spec"]["template"]["spec"]["containers"][0];
        let secrets =
            items(&container["envFrom"]).flat_map(|source| secret(text(&source["secretRef"]["name"])));
        let plain =
            items(&container["env"]).map(|variable| (text(&variable["name"]), text(&variable["value"])));
        let probe = &container["readinessProbe"]["httpGet"];
        let port = items(&container["ports"]).find(|port| port["name"] == probe["port"]).unwrap();
        Container {
            name: text(&container["name"]).to_owned(),
            arguments: serde_json::from_value(container["args"].clone()).unwrap(),
            variables: secrets
                .chain(plain)
                .map(|(name, value)| (name.to_owned(), value.to_owned()))
                .collect(),
            readiness: text(&probe["path"]).to_owned(),
            port: free_port(),
            own_port: port["containerPort"].to_string(),
        }
    };
    of_kind(objects, "Deployment").map(container).collect()
}
