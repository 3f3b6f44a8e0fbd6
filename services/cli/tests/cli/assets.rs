//! Generated art from the doc to the footage, with the stand-in for the paid services.

use std::process::Command;

use playproof_stand_in::{KEY, StandIn};

use crate::harness::{Project, Running, SMALL_DOC, wait_until};

const ART: &str = "---\nassets:\n  backdrop: hills [busy]\n  item: a star [hang]\n---\n";
/// The stand-in's nearer hills.
const HILLS: [u8; 3] = [122, 66, 122];

#[test]
fn a_kill_repeats_no_paid_request_and_the_game_shows_what_was_made() {
    let (project, server) = (Project::new(), StandIn::start());
    let start = |words: &str| Running::of(project.command(words).envs(server.variables()));
    project.write("doc.md", format!("{ART}{SMALL_DOC}"));

    let first = start("run doc.md --assets hunyuan --slots 2");
    wait_until("the backdrop is stored and the item is on order", || {
        server.ledger().billed.len() == 2
            && project.stored("receipts").iter().any(|name| name.ends_with(".file"))
    });
    first.signal("KILL");
    first.finish();

    // The timeout is how long a resumed run waits for the sender, in case that is alive.
    project.write("playproof.toml", "[models.\"hunyuan/hy-image-v3\"]\ntimeout = 1");
    let report = start("resume last --json").finish().json(0);
    let ledger = server.ledger();
    assert_eq!((ledger.billed.len(), ledger.turned_away, ledger.downloads_with_a_key), (2, 1, 0));
    let states = report["assets"]
        .as_array()
        .unwrap()
        .iter()
        .map(|asset| format!("{} {} {}", asset["name"], asset["state"], asset["paid_requests"]));
    assert_eq!(Vec::from_iter(states), [r#""backdrop" "made" 1"#, r#""item" "failed" 1"#]);
    let text = project.run("report last").stdout;
    assert!(text.contains("Assets (2 paid requests)") && text.contains("so it is not sent again"), "{text}");
    let search = Command::new("grep").args(["-rq", KEY]).arg(project.path("home")).status().unwrap();
    assert_eq!(search.code(), Some(1));

    let video = report["versions"][0]["media"]["clips"][0]["video"].as_str().unwrap();
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.args(["-ss", "1", "-i"]).arg(project.path("home/store").join(video));
    let frame =
        ffmpeg.args("-frames:v 1 -s 64x36 -pix_fmt rgb24 -f rawvideo -".split(' ')).output().unwrap().stdout;
    let is_hill = |pixel: &&[u8]| pixel.iter().zip(HILLS).all(|(seen, painted)| seen.abs_diff(painted) < 16);
    assert!(frame.chunks(3).filter(is_hill).count() > 100);
}

#[test]
fn a_service_that_cannot_be_used_is_refused_before_a_run_begins() {
    let project = Project::new();
    project.write("doc.md", SMALL_DOC);
    let cases = [
        ("--assets anthropic/x", "there is no asset service `anthropic/x`"),
        ("--assets blender --blender no-such-program", "no-such-program was not found"),
        ("--assets mine", "UNSET_KEY is not set"),
    ];
    let mine = "[models.mine]\nmodel = 'openai/x'\nurl = 'http://127.0.0.1:1/v1'\nkey_variable = 'UNSET_KEY'";
    project.write("playproof.toml", mine);
    for (flags, cause) in cases {
        let outcome = project.run(&format!("run doc.md {flags}"));
        assert!(outcome.code == 2 && outcome.stderr.contains(cause), "{outcome:?}");
    }
    assert!(project.stored("journal").is_empty());
}
