//! Reaching a fleet: TLS, credentials, replicas, and the stores that a URL can name.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::process::Command;

use base64::Engine;
use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD};
use nkeys::KeyPair;
use serde_json::{Value, json};

use super::Fleet;
use crate::harness::{Outcome, Project, Running, wait_until};

/// A NATS JWT that `issuer` signs for `subject`.
fn jwt(issuer: &KeyPair, subject: &KeyPair, mut claims: Value, kind: &str) -> String {
    (claims["type"], claims["version"]) = (kind.into(), 2.into());
    let body = json!({ "iss": issuer.public_key(), "sub": subject.public_key(), "iat": 1, "nats": claims });
    let head = json!({ "typ": "JWT", "alg": "ed25519-nkey" });
    let signed = [head, body].map(|part| BASE64_URL_SAFE_NO_PAD.encode(part.to_string())).join(".");
    format!("{signed}.{}", BASE64_URL_SAFE_NO_PAD.encode(issuer.sign(signed.as_bytes()).unwrap()))
}

/// Writes `user.creds`, and returns the configuration of a server that admits it.
fn operator(project: &Project) -> String {
    let (operator, user) = (KeyPair::new_operator(), KeyPair::new_user());
    let (system, account) = (KeyPair::new_account(), KeyPair::new_account());
    let unlimited = |names: &str| Value::from_iter(names.split(' ').map(|name| (name, -1)));
    let limits = unlimited("subs data payload conn mem_storage disk_storage streams consumer");
    let user_jwt = jwt(&account, &user, unlimited("subs data payload"), "user");
    let block = |name: &str, text: &str| format!("-----BEGIN {name}-----\n{text}\n------END {name}------\n");
    project.write(
        "user.creds",
        block("NATS USER JWT", &user_jwt) + &block("USER NKEY SEED", &user.seed().unwrap()),
    );
    format!(
        "operator: {}\nsystem_account: {}\nresolver: MEMORY\nresolver_preload {{ {}: {}, {}: {} }}",
        jwt(&operator, &operator, json!({}), "operator"),
        system.public_key(),
        system.public_key(),
        jwt(&operator, &system, json!({}), "account"),
        account.public_key(),
        jwt(&operator, &account, json!({ "limits": limits }), "account"),
    )
}

/// Writes an authority and one certificate for both ends, and returns the configuration that demands them.
fn mutual_tls(project: &Project) -> String {
    let signed =
        "-CA ca.pem -CAkey ca.key -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:false";
    for (name, more) in [("ca", ""), ("peer", signed)] {
        let words = format!(
            "req -x509 -newkey ed25519 -nodes -subj /CN={name} -keyout {name}.key -out {name}.pem {more}"
        );
        let made =
            Command::new("openssl").args(words.split_whitespace()).current_dir(project.path("")).output();
        assert!(made.unwrap().status.success());
    }
    let [authority, certificate, key] = ["ca.pem", "peer.pem", "peer.key"].map(|name| project.path(name));
    format!("tls {{ ca_file: {authority:?}, cert_file: {certificate:?}, key_file: {key:?}, verify: true }}")
}

#[test]
fn a_cluster_with_tls_and_credentials_admits_only_their_holder_and_keeps_three_copies() {
    let project = Project::new();
    let security = format!("{}\n{}", operator(&project), mutual_tls(&project));
    let fleet = Fleet::secured(project, 3, &security);
    fleet.project.write("doc.md", crate::harness::SMALL_DOC);
    let urls: Vec<_> = fleet.nats.iter().map(|node| format!("tls://127.0.0.1:{}", node.port)).collect();
    let submit = |flags: &[&str]| {
        fleet.run(&format!("run doc.md --detach --nats {} {}", urls.join(","), flags.join(" ")))
    };

    let needed =
        ["--nats-credentials user.creds", "--nats-ca ca.pem", "--nats-cert peer.pem --nats-key peer.key"];
    for left_out in needed {
        let outcome = submit(&needed.into_iter().filter(|flag| *flag != left_out).collect::<Vec<_>>());
        assert!(outcome.code == 3 && outcome.stderr.contains("cannot reach NATS"), "{left_out}: {outcome:?}");
    }
    let outcome = submit(&["--nats-credentials absent.creds"]);
    assert!(outcome.code == 2 && outcome.stderr.contains("absent.creds"), "{outcome:?}");
    assert_eq!(fleet.json("status", 0)["runs"], json!([]));

    let outcome = submit(&needed);
    assert_eq!(outcome.code, 0, "{outcome:?}");
    let stream = fleet.nats.iter().find_map(|node| node.stream()).unwrap();
    assert_eq!(stream["config"]["num_replicas"], 3);
}

#[test]
fn a_command_or_a_worker_with_another_store_than_the_fleets_is_refused_and_gc_leaves_nothing_in_s3() {
    let fleet = Fleet::new(1);
    fleet.project.write("doc.md", crate::harness::SMALL_DOC);
    let _worker = fleet.worker("media");
    wait_until("it is up", || fleet.project.read("workers.log").contains("Working as"));
    for words in ["run doc.md --detach", "worker coordinator"] {
        let outcome = fleet.run(&format!("{words} --store elsewhere"));
        assert!(outcome.code == 2 && outcome.stderr.contains("do not use the store"), "{outcome:?}");
    }
    assert_eq!(fleet.json("status --store elsewhere", 0)["runs"], json!([]));

    let run = fleet.json("run doc.md --detach", 0)["run"].clone();
    assert_eq!(fleet.json("gc --older-than 0s", 0)["runs"], json!([]));
    fleet.json("stop last", 0);
    // S3 gives times in whole seconds at best.
    wait_until("gc takes it", || fleet.json("gc --older-than 0s", 0)["runs"] == json!([run]));
    assert_eq!(super::audit::objects(&fleet).into_keys().collect::<Vec<_>>(), ["identity"]);
}

/// Runs `words` against a stand-in that accepts every write, and returns the head of each request too.
fn with_careless_store(
    words: &str,
    variables: impl Fn(&str) -> Vec<(&'static str, String)>,
) -> (Outcome, String) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let endpoint = format!("http://{}", listener.local_addr().unwrap());
    let (sender, heads) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let mut reader = BufReader::new(stream.try_clone().unwrap());
            let head: Vec<_> =
                (&mut reader).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
            let status = if head[0].starts_with("PUT") { "200 OK" } else { "404 Not Found" };
            let _ = sender.send(head.join("\n").to_lowercase());
            write!(
                stream,
                "HTTP/1.1 {status}\r\netag: \"1\"\r\ncontent-length: 0\r\nconnection: close\r\n\r\n"
            )
            .unwrap();
            let _ = std::io::copy(&mut reader, &mut std::io::sink());
        }
    });
    let project = Project::new();
    project.write("doc.md", crate::harness::SMALL_DOC);
    let outcome = Running::of(project.command(words).envs(variables(&endpoint))).finish();
    (outcome, heads.try_iter().collect::<Vec<_>>().join("\n"))
}

#[test]
fn a_store_of_any_service_is_refused_if_it_allows_a_second_create() {
    let s3 = |endpoint: &str| {
        let mut variables = super::variables(0, std::iter::empty());
        variables.push(("AWS_ENDPOINT", endpoint.to_owned()));
        variables
    };
    let google = |endpoint: &str| {
        let key = json!({
            "gcs_base_url": endpoint, "disable_oauth": true, "client_email": "", "private_key": "", "private_key_id": "",
        });
        vec![("GOOGLE_SERVICE_ACCOUNT_KEY", key.to_string()), ("GOOGLE_ALLOW_HTTP", "true".to_owned())]
    };
    let azure = |endpoint: &str| {
        vec![
            ("AZURE_STORAGE_ENDPOINT", endpoint.to_owned()),
            ("AZURE_ALLOW_HTTP", "true".to_owned()),
            ("AZURE_STORAGE_ACCOUNT_NAME", "tester".to_owned()),
            ("AZURE_STORAGE_ACCOUNT_KEY", BASE64_STANDARD.encode("a test key")),
        ]
    };
    let tried = [
        (with_careless_store("run doc.md --store s3://box/in", s3), "if-none-match: *"),
        (with_careless_store("run doc.md --store gs://box/in", google), "x-goog-if-generation-match: 0"),
        (with_careless_store("run doc.md --store az://box/in", azure), "if-none-match: *"),
    ];
    for ((outcome, requests), condition) in tried {
        assert!(outcome.code == 3 && outcome.stderr.contains("created twice"), "{outcome:?}");
        assert!(requests.contains("put /box/in") && requests.contains(condition), "{requests}");
    }
}

#[test]
fn a_store_url_that_cannot_work_is_bad_input_and_its_password_is_not_shown() {
    for (url, cause) in [
        ("ftp://127.0.0.1/runs", "not S3"),
        ("s3://me:hunter2@box", "a login"),
        ("ftp://hunter2@127.0.0.1", "a login"),
        ("az://box?sig=hunter2", "a query"),
    ] {
        let outcome = Project::new().run(&format!("status --store {url}"));
        assert!(
            outcome.code == 2 && outcome.stderr.contains(cause) && !outcome.stderr.contains("hunter2"),
            "{outcome:?}"
        );
    }
}
