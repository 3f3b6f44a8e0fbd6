//! What compose and a Kubernetes API server make of the manifests.

use std::collections::BTreeSet;
use std::process::Command;

use playproof_proto::{ModelRole, Stage};
use playproof_queue::Role;
use serde_json::{Value, json};

use super::cluster::Cluster;
use super::containers::{
    Container, chart, compose_command, compose_config, helm_command, of_chart, of_compose, of_kind,
};
use super::{items, outcome_of, output_of, text};
use crate::harness::{Project, checkout};

/// Every role is there, and only those that call models have their keys.
#[track_caller]
fn assert_roles_and_keys(containers: &[Container]) {
    let names = |wanted: fn(&&Container) -> bool| -> BTreeSet<String> {
        containers.iter().filter(wanted).map(|container| container.name.clone()).collect()
    };
    assert_eq!(
        names(|_| true),
        Role::all().map(|role| role.to_string()).chain(["viewer".to_owned()]).collect()
    );
    let callers = ModelRole::ALL.map(ModelRole::stage).into_iter().chain([Stage::Assets]);
    let with_keys = names(|container| container.variables.contains_key("OPENAI_API_KEY"));
    assert_eq!(with_keys, callers.map(|stage| stage.to_string()).collect());
}

#[test]
fn compose_has_no_default_password_publishes_only_on_loopback_and_confines_recorders() {
    let project = Project::new();
    let refused = outcome_of(&mut compose_command(&project));
    assert!(refused.code != 0 && refused.stderr.contains("run deploy/secrets.sh"), "{refused:?}");
    project.write("deploy/secrets.sh", std::fs::read(checkout().join("deploy/secrets.sh")).unwrap());
    let write_secrets = || outcome_of(Command::new("sh").arg(project.path("deploy/secrets.sh"))).code;
    assert_eq!([write_secrets(), write_secrets()], [0, 1], "it never replaces passwords");
    output_of(&mut compose_command(&project));

    let config = compose_config(&project);
    let containers = of_compose(&config);
    assert_roles_and_keys(&containers);
    let (services, recorder) = (config["services"].as_object().unwrap(), &config["services"]["recorder"]);
    let published: Vec<_> = services.values().flat_map(|service| items(&service["ports"])).collect();
    assert!(!published.is_empty() && published.iter().all(|port| port["host_ip"] == "127.0.0.1"));
    assert_eq!(recorder["networks"], json!({ "confined": null }));
    assert_eq!(config["networks"]["confined"]["internal"], true);
    let neighbours = services.iter().filter(|(_, service)| service["networks"].get("confined").is_some());
    let neighbours: BTreeSet<_> = neighbours.map(|(name, _)| name.as_str()).collect();
    assert_eq!(neighbours, ["jaeger", "nats", "prometheus", "recorder", "s3"].into());
    assert!(recorder["ports"].is_null() && recorder["container_name"].is_null(), "either would stop --scale");

    let mounts = services
        .values()
        .flat_map(|service| items(&service["volumes"]))
        .filter(|mount| mount["type"] == "bind");
    let mounted = mounts.map(|mount| text(&mount["source"]).rsplit_once("/deploy/").unwrap().1);
    let profile = items(&recorder["security_opt"]).find_map(|option| text(option).strip_prefix("seccomp="));
    for file in mounted.chain([profile.unwrap()]) {
        assert!(checkout().join("deploy").join(file).is_file(), "{file}");
    }

    let scraping: Value =
        serde_saphyr::from_str(include_str!("../../../../../../deploy/prometheus.yaml")).unwrap();
    let discovery = &scraping["scrape_configs"][0]["dns_sd_configs"][0];
    for worker in containers.iter().filter(|container| container.name != "viewer") {
        assert!(items(&discovery["names"]).any(|name| *name == worker.name), "{}", worker.name);
        assert!(worker.arguments.contains(&format!("0.0.0.0:{}", discovery["port"])));
    }
}

#[test]
fn the_chart_names_the_value_that_it_lacks() {
    for (words, cause) in [
        ("--set store=", "set store"),
        ("--set image.repository=", "set image.repository"),
        ("--set secrets.connection=", "set secrets.connection"),
        ("--set autoscaling.natsMonitoring=", "set autoscaling.natsMonitoring"),
        ("--set networkPolicy.allow=null", "set networkPolicy.allow"),
        ("--set defaults.keys={models}", "may have no keys"),
    ] {
        let refused = outcome_of(&mut helm_command(words));
        assert!(refused.code != 0 && refused.stderr.contains(cause), "{words}: {}", refused.stderr);
    }
}

#[test]
fn an_api_server_accepts_the_chart() {
    let cluster = Cluster::start();
    let restricted = json!({ "apiVersion": "v1", "kind": "Namespace",
        "metadata": { "name": "restricted", "labels": { "pod-security.kubernetes.io/warn": "restricted" } } });
    let keda = serde_saphyr::from_str(include_str!("scaled-object.yaml")).unwrap();
    assert_eq!(cluster.apply(&[keda, restricted], "").code, 0);
    assert_eq!(
        cluster.kubectl("wait --for=condition=Established crd/scaledobjects.keda.sh --timeout=300s").code,
        0
    );
    let dry_run = |objects: &[Value]| cluster.apply(objects, "--dry-run=server --warnings-as-errors");

    let everything = "--set roles.assets.enabled=true,roles.fixer.replicas=0,settings=[models],secrets.files=files,serviceAccountName=games";
    let objects = chart(everything);
    let accepted = dry_run(&objects);
    assert_eq!((accepted.code, accepted.stdout.lines().count()), (0, objects.len()), "{}", accepted.stderr);
    assert_roles_and_keys(&of_chart(&objects));

    let named = |kind, name: &Value| {
        of_kind(&objects, kind).find(|object| object["metadata"]["name"] == *name).unwrap()
    };
    assert_eq!(of_kind(&objects, "ScaledObject").count(), Stage::ALL.len());
    for scaler in of_kind(&objects, "ScaledObject") {
        assert!(named("Deployment", &scaler["spec"]["scaleTargetRef"]["name"])["spec"]["replicas"].is_null());
    }
    assert_eq!(named("ScaledObject", &json!("games-fixer"))["spec"]["minReplicaCount"], 0);
    let [policy, recorder] =
        ["NetworkPolicy", "Deployment"].map(|kind| &named(kind, &json!("games-recorder"))["spec"]);
    assert_eq!(policy["podSelector"]["matchLabels"], recorder["template"]["metadata"]["labels"]);
    assert!(items(&policy["egress"]).all(|rule| rule["to"][0].is_object() && rule["ports"][0].is_object()));

    let plain =
        dry_run(&chart("--namespace restricted --set seccomp.profile=mine.json,autoscaling.enabled=false"));
    assert_eq!(plain.code, 0, "{}", plain.stderr);

    // The server does refuse what is wrong.
    let mut wrong = chart("--namespace restricted");
    wrong.last_mut().unwrap()["spec"]["misspelt"] = json!(1);
    let refusal = dry_run(&wrong).stderr;
    assert!(refusal.contains("violate PodSecurity") && refusal.contains("spec.misspelt"), "{refusal}");
}
