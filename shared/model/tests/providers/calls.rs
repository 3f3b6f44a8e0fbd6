//! Replies, retries, errors, the cache and keys.

use std::time::{SystemTime, UNIX_EPOCH};

use playproof_proto::{Reply, Until, Wait};
use serde_json::json;

use crate::vendors::{Says, VENDORS, Vendor};
use crate::{Bench, KEY};

const THREE: Says = Says::Text(r#"{"gems": 3, "edits": null}"#);

#[tokio::test]
async fn each_vendor_is_asked_in_its_own_shape_and_metered() {
    for name in VENDORS {
        let vendor = Vendor::start(name, &[THREE]).await;
        let (count, usage) = Bench::new(&vendor.settings).await.count().await.unwrap();
        assert_eq!(
            (count, usage.input_tokens, usage.output_tokens, usage.dollars),
            (Ok(3), 1000, 100, 0.002),
            "{name}"
        );
        assert_eq!(vendor.calls()[0].contains("at tick 90 (1.5 s)"), name != "gemini", "{name}");
    }
}

#[tokio::test]
async fn gemini_gets_long_video_through_the_files_api_at_our_frame_rate() {
    let vendor = Vendor::start("gemini", &[THREE]).await;
    let mut bench = Bench::new(&format!("{}fps = 8", vendor.settings)).await;
    bench.film(16 << 20).await;
    assert_eq!(bench.count().await.unwrap().0, Ok(3));
    assert_eq!(vendor.state.lock().unwrap().uploaded, 16 << 20);
    assert!(vendor.calls()[0].len() < 5000 && vendor.calls()[0].contains(r#""fps":8"#));
}

#[tokio::test]
async fn a_bad_reply_gets_one_corrective_retry_and_is_never_content() {
    let bad =
        [Says::CutOff(r#"{"gems": 1}"#), Says::Refusal, Says::Text("Three!"), Says::Text(r#"{"gems": 500}"#)];
    for (name, bad) in VENDORS.into_iter().flat_map(|name| bad.clone().map(|bad| (name, bad))) {
        let vendor = Vendor::start(name, &[bad.clone(), THREE]).await;
        assert_eq!(Bench::new(&vendor.settings).await.count().await.unwrap().0, Ok(3), "{name}");
        assert!(vendor.calls()[1].contains("Your last reply was rejected"));

        let vendor = Vendor::start(name, &[bad.clone(), bad, THREE]).await;
        let mut bench = Bench::new(&vendor.settings).await;
        assert!(bench.count().await.unwrap().0.is_err() && vendor.calls().len() == 2, "{name}");
        bench.job = bench.job.retried();
        assert_eq!(bench.count().await.unwrap().0, Ok(3), "a resume grants one more try");
    }
}

#[tokio::test]
async fn errors_wait_as_the_server_asks_or_stop_with_the_cause() {
    let error =
        |status, retry_after, error| Says::Error { status, retry_after, body: json!({ "error": error }) };
    let google = |detail| json!({ "code": 429, "message": "quota", "status": "RESOURCE_EXHAUSTED", "details": [detail] });
    let daily = json!({ "violations": [{ "quotaId": "GenerateRequestsPerDayPerProjectPerModel" }], "retryDelay": "9s" });
    for (name, says, expected) in [
        ("gemini", error(429, None, google(json!({ "retryDelay": "300s" }))), Ok(300)),
        ("openai", error(429, Some("600"), json!({ "code": "rate_limit_exceeded" })), Ok(600)),
        ("anthropic", error(429, Some("900"), json!({ "type": "rate_limit_error" })), Ok(900)),
        ("anthropic", error(529, None, json!({ "type": "overloaded_error" })), Ok(1)),
        ("gemini", Says::HangUp, Ok(1)),
        ("openai", Says::HangUp, Ok(1)),
        ("anthropic", Says::HangUp, Ok(1)),
        ("gemini", error(429, None, google(daily)), Err("no quota")),
        ("openai", error(429, None, json!({ "code": "insufficient_quota" })), Err("no quota")),
        (
            "anthropic",
            error(400, None, json!({ "message": "Your credit balance is too low" })),
            Err("no quota"),
        ),
        (
            "gemini",
            error(400, None, json!({ "details": [{ "reason": "API_KEY_INVALID" }] })),
            Err("check ITS_KEY"),
        ),
        (
            "openai",
            error(401, None, json!({ "message": format!("Incorrect API key: {KEY}") })),
            Err("key: [key]"),
        ),
        ("openai", error(404, None, json!({ "message": "no model m" })), Err("404: no model m")),
    ] {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_secs();
        let vendor = Vendor::start(name, &[says]).await;
        match (Bench::new(&vendor.settings).await.count().await.unwrap_err(), expected) {
            (Reply::Wait(Wait { until: Until::Time(time), .. }), Ok(delay)) => {
                assert!((delay - 1..delay + 200).contains(&(time / 1000 - now)), "{name} {delay}");
            }
            (Reply::Failed(cause), Err(expected)) => assert!(cause.contains(expected), "{cause}"),
            other => panic!("{name}: {other:?}"),
        }
    }
}

#[tokio::test]
async fn a_stored_reply_is_never_paid_for_again_and_the_cache_follows_the_seed() {
    let vendor = Vendor::start("openai", &[THREE, THREE, THREE]).await;
    let mut bench = Bench::new(&vendor.settings).await;
    for (case, run, seed, fresh, calls, tokens) in [
        ("the first time", "a", 1, true, 1, 1100),
        ("the job again, after its worker died", "a", 1, true, 1, 1100),
        ("another run", "b", 1, false, 1, 0),
        ("another seed", "c", 2, false, 2, 1100),
        ("fresh", "d", 1, true, 3, 1100),
    ] {
        (bench.job.run, bench.job.direction.seed, bench.job.direction.fresh) =
            (run.parse().unwrap(), seed, fresh);
        bench.film(10 + calls).await;
        let (count, usage) = bench.count().await.unwrap();
        assert_eq!((count, vendor.calls().len(), usage.tokens()), (Ok(3), calls, tokens), "{case}");
    }
}

#[tokio::test]
async fn a_server_gets_only_the_key_that_was_named_for_it() {
    let vendor = Vendor::start("openai", &[THREE, THREE]).await;
    for settings in
        [vendor.settings.clone(), vendor.settings.replace("key_variable = 'ITS_KEY'", "vision = false")]
    {
        Bench::new(&settings).await.count().await.unwrap().0.unwrap();
    }
    let missing = Bench::new(&vendor.settings.replace("ITS_KEY", "NO_KEY")).await.count().await;
    assert!(matches!(missing, Err(Reply::Refused(problem)) if problem.cause.contains("NO_KEY")));
    let requests = &vendor.state.lock().unwrap().requests;
    assert_eq!(requests[0].0["authorization"], format!("Bearer {KEY}"));
    assert!(!requests[1].0.contains_key("authorization"));
}
