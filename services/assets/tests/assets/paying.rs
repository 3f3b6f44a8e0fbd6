//! What is bought, and how often.

use std::time::Duration;

use super::*;

#[tokio::test]
async fn every_service_makes_pictures_and_sprites() {
    for (service, size) in
        [("hunyuan", "1024x1024"), ("gemini/g", "16:9"), ("openai/gpt-image-1", "1536x1024")]
    {
        let bench = Bench::new(service);
        let backdrop = bench.make(&prompt(BACKDROP, "hills")).await;
        assert_eq!((bench.picture(&backdrop).await.dimensions(), backdrop.paid_requests), ((64, 36), 1));
        let sprite = bench.picture(&bench.make(&prompt(SPRITE, "a fox")).await).await;
        assert_eq!((sprite.height(), sprite[(0, 0)][3], sprite[(15, 20)][3]), (32, 0, 255));

        let ledger = bench.server.ledger();
        let sent = ledger.billed[0].to_string();
        assert!(sent.contains(size) && sent.contains(r"hills\n\nSeen from the side."), "{sent}");
        assert_eq!(
            (ledger.downloads, ledger.downloads_with_a_key),
            (if service == "hunyuan" { 2 } else { 0 }, 0)
        );
    }
}

#[tokio::test]
async fn a_repeated_job_or_run_pays_nothing_unless_it_is_fresh() {
    let (mut bench, task) = (Bench::new("hunyuan"), prompt(BACKDROP, "hills"));
    assert_eq!(bench.make(&task).await, bench.make(&task).await);
    bench.run = "second".parse().unwrap();
    assert_eq!((bench.make(&task).await.paid_requests, bench.billed()), (0, 1));
    (bench.run, bench.direction.fresh) = ("third".parse().unwrap(), true);
    assert_eq!(bench.make(&task).await, bench.make(&task).await);
    assert_eq!(bench.billed(), 2);
}

#[tokio::test]
async fn while_a_request_is_in_flight_a_second_worker_waits_and_sends_nothing() {
    let (bench, task) = (Bench::new("openai/o"), prompt(BACKDROP, "[hang]"));
    let second = async {
        while bench.billed() == 0 {
            tokio::time::sleep(Duration::from_millis(5)).await;
        }
        bench.wait(&task).await.0
    };
    tokio::select! {
        reply = bench.attempt(&task) => panic!("{reply:?}"),
        reason = second => assert_eq!(reason, "openai/o's answer to a request that was sent already"),
    }
    assert_eq!(bench.billed(), 1);
}

#[tokio::test]
async fn only_a_request_that_was_turned_away_is_sent_again() {
    let bench = Bench::new("openai/o");
    let (reason, next) = bench.wait(&prompt(BACKDROP, "[busy]")).await;
    assert_eq!((reason.as_str(), bench.billed()), ("openai/o's rate limit", 0));
    bench.picture(&bench.make(&next).await).await;

    for _ in 0..2 {
        let cause = bench.failure(&prompt(BACKDROP, "[500]")).await;
        assert_eq!(
            cause,
            "openai/o is unavailable (500: it broke); it may have been billed, so it is not sent again"
        );
    }
    assert_eq!(bench.billed(), 2);
}

#[tokio::test]
async fn a_bad_key_is_named_and_never_quoted() {
    let (mut bench, task) = (Bench::new("hunyuan"), prompt(BACKDROP, "hills"));
    bench.variables.push(("HUNYUAN_API_KEY".into(), "a-mistyped-key".into()));
    let asset = bench.make(&task).await;
    let line = asset.to_string();
    assert!(
        line.ends_with("; check HUNYUAN_API_KEY") && line.contains("[key]") && !line.contains("mistyped"),
        "{line}"
    );
    assert_eq!(asset.paid_requests, 0);
    bench.variables.pop();
    bench.picture(&bench.make(&task).await).await;
}

#[tokio::test]
async fn a_bad_result_fails_the_asset_with_its_cause() {
    let cases = [
        ("gemini/g", BACKDROP, "[fail]", "gemini/g made nothing (IMAGE_SAFETY)"),
        ("hunyuan", BACKDROP, "[html]", "sent a file that is not a PNG, JPEG or WebP picture"),
        ("hunyuan", BACKDROP, "[endless]", "sent more than 64 MiB"),
        ("hunyuan", BACKDROP, "[plain-http]", "neither HTTPS nor on its own server"),
        ("hunyuan", MODEL, "[html]", "sent a file that is not a whole GLB model"),
        ("hunyuan", MODEL, "[fail]", "could not make the model (the prompt was not allowed)"),
    ];
    for (service, shape, word, expected) in cases {
        let cause = Bench::new(service).failure(&prompt(shape, word)).await;
        assert!(cause.contains(expected), "{cause}");
    }
}

#[tokio::test]
async fn any_worker_goes_on_polling_a_slow_model_until_the_limit() {
    let bench = Bench::new("hunyuan");
    let (reason, next) = bench.wait(&prompt(MODEL, "[slow]")).await;
    assert_eq!((reason.as_str(), next.waits), ("hunyuan/hy-3d-3.1 to finish a model", 1));
    assert!(
        bench.failure(&AssetTask { waits: 1000, ..next.clone() }).await.starts_with("it waited too long")
    );
    bench.server.release();
    bench.picture(&bench.make(&next).await).await;
    assert_eq!((bench.billed(), bench.server.ledger().polls), (1, 3));
}

#[tokio::test]
async fn no_model_is_bought_without_blender_to_finish_it() {
    let bench = Bench { blender: Some("no-such-blender".into()), ..Bench::new("hunyuan") };
    assert!(bench.failure(&prompt(MODEL, "a toadstool")).await.starts_with("no-such-blender was not found"));
    assert_eq!(bench.billed(), 0);
}
