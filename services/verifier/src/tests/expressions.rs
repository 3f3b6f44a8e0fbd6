use playproof_expression::{check_expression, evaluate};

use super::*;

#[test]
fn expressions_read_the_telemetry() {
    let cases = [
        ("end.status == 'playing' && ticks - 1 == 599", true),
        ("samples.exists(s, s.tick + 1 == 11 && s.player.x == 1.0)", true),
        ("samples.filter(s, s.tick > 300).all(s, s.player.x > 30)", true),
        ("['deaths'].all(name, end.counters[name] == 0)", true),
        ("events.exists(e, e.kind == 'death') || size(faults) > 0", false),
    ];
    for (cel, expected) in cases {
        assert_eq!(evaluate(cel, &Scene::sound().playtest, Some(&playback())), Ok(expected), "{cel}");
    }
}

#[test]
fn a_bad_or_costly_expression_is_refused_with_its_cause() {
    let (long, deep) = ("ticks + ".repeat(200), format!("{}ticks{}", "(".repeat(400), ")".repeat(400)));
    let cases = [
        ("ticks >", "not valid CEL"),
        ("score > 3", "`score`"),
        ("true", "says nothing"),
        (long.as_str(), "longer than"),
        (deep.as_str(), "not valid CEL"),
        ("samples.map(a, [a, a]).map(a, [a, a]).size() > 0", "a loop may"),
        ("[samples + samples].exists(a, size(a) > 0)", "a loop may"),
    ];
    for (cel, cause) in cases {
        let error = check_expression(cel).unwrap_err();
        assert!(error.contains(cause), "{cel}: {error}");
    }
    let endless = "samples.all(a, samples.all(b, samples.all(c, true)))";
    assert!(evaluate(endless, &Playtest::default(), Some(&playback())).unwrap_err().contains("budget"));
}
