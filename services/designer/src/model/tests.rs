use playproof_model::Rehearsal;
use playproof_proto::{Demand, Output, Target, Task};
use serde_json::{Value, json};

use super::*;

const DOC: &str = "# Tiefgang\r\n\r\nEin Sprung ist 48 Pixel hoch. Es gibt keine Münzen.\nDer Wächter fällt nach drei Treffern.\n---\nAlles leuchtet.\n";

struct Bench {
    rehearsal: Rehearsal,
    task: DesignTask,
}

impl Bench {
    async fn new(roles: &[ModelRole], doc: &'static str) -> Self {
        let rehearsal = Rehearsal::new(roles);
        let doc = rehearsal.blobs.put_file(doc, "md").await.unwrap();
        Self { rehearsal, task: DesignTask { doc, template: None, game_supplied: false, previous: None } }
    }

    async fn design(&mut self, replies: &[Value]) -> Reply {
        let design =
            async |conversation: &mut Conversation<'_>| crate::design(&self.task, conversation).await;
        self.rehearsal.perform(Task::Design(self.task.clone()), replies, design).await.unwrap()
    }

    /// The next call revises it.
    async fn spec(&mut self, replies: &[Value]) -> Spec {
        let reply = self.design(replies).await;
        let Reply::Done(Output::Spec { spec, .. }) = reply else { panic!("{reply:?}") };
        self.task.previous = Some(spec.clone());
        self.rehearsal.blobs.get(&spec).await.unwrap()
    }
}

fn measure(metric: &str, bound: &str, value: f64, unit: &str) -> Value {
    json!({ "measure": { "metric": metric, "bound": bound, "value": value, "unit": unit } })
}

fn sound_design() -> Value {
    json!({
        "title": "Tiefgang",
        "template": "platformer-2d",
        "style": [{ "key": "theme", "value": "cave" }],
        "tile_size": 16,
        "requirements": [
            { "line": 3, "quote": "48 Pixel hoch", "check": measure("jump_height", "exactly", 48.0, "pixels") },
            { "line": 3, "quote": "no coins", "check": measure("item_count", "exactly", 0.0, "none") },
            { "line": 4, "quote": "", "check": { "holds": { "id": "warden", "cel": "end.counters.hits == 3.0" } } },
            { "line": 6, "quote": "", "check": { "rated": { "id": "glow", "look_for": "Light." } } },
        ],
        "reports": [{ "metric": "counters.hits", "meaning": "Treffer" }],
        "skipped": [{ "from_line": 1, "to_line": 2, "reason": "the title" }],
        "aims": [{ "metric": "counters.hits", "value": 3 }],
        "assumptions": [],
    })
}

fn requirement<'a>(spec: &'a Spec, id: &str) -> &'a playproof_proto::Requirement {
    spec.requirements
        .iter()
        .find(|requirement| requirement.id == id)
        .unwrap_or_else(|| panic!("{id}: {spec:?}"))
}

fn target<'a>(spec: &'a Spec, id: &str) -> &'a Target {
    let Demand::Measure(target) = &requirement(spec, id).demand else { panic!("{id} is not measured") };
    target
}

#[tokio::test]
async fn the_model_chooses_checks_and_the_ranges_and_quotes_are_ours() {
    let spec = Bench::new(&[ModelRole::Designer], DOC).await.spec(&[sound_design()]).await;
    let jump = target(&spec, "jump_height");
    assert_eq!((jump.value, jump.unit.name.as_str()), (3.0, "px"));
    assert!(jump.accepts(3.1) && !jump.accepts(3.2));
    assert_eq!(requirement(&spec, "jump_height").text, "48 Pixel hoch");
    assert_eq!(requirement(&spec, "item_count").text, spec.doc.lines().nth(2).unwrap());
    assert!(spec.not_applicable.contains("collectibles_reachable"));
    assert_eq!(spec.assumptions, ["counters.hits: Treffer"]);
    assert_eq!(Vec::from_iter(spec.skipped.iter().map(|skipped| skipped.line)), [1]);
}

#[tokio::test]
async fn a_bad_design_is_rejected_with_the_way_to_mend_it() {
    let (first, cel) = ("/requirements/0/check", "/requirements/2/check/holds/cel");
    let cases = [
        (first, measure("fun", "exactly", 1.0, "none"), "is no metric"),
        (first, measure("key.jump.space", "exactly", 1.0, "none"), "is no metric"),
        (first, measure("entities.boss", "exactly", 1.0, "none"), "define entities.boss"),
        (first, measure("jump_height", "exactly", 1.0, "seconds"), "which is a length"),
        (first, measure("jump_height", "between", 1.0, "tiles"), "`up_to`"),
        (first, measure("dash", "exactly", 2.0, "none"), "is a feature"),
        (first, measure("level_count", "at_least", 0.0, "none"), "ask for more"),
        (first, measure("item_count", "exactly", 5.0, "none"), "disagree about item_count"),
        (first, json!({ "keep": { "id": "glow" } }), "no earlier spec"),
        (first, json!({ "offers": { "id": "rig", "javascript": "rig.score( ===" } }), "not one expression"),
        (
            first,
            json!({ "offers": { "id": "rig", "javascript": "window.rig?.score() === undefined" } }),
            "no such interface",
        ),
        ("/aims", json!([{ "metric": "counters.laps", "value": 3 }]), "the aim \"counters.laps\""),
        (cel, json!("end.counters >"), "not valid CEL"),
        (cel, json!("end.counters.shots > 1.0"), "Define each new counter"),
        (cel, json!("end.counters.hits + 1 > 3"), "write doubles"),
        (cel, json!("end.counters.hits <= 3.0"), "is true of a game in which nothing happens"),
        ("/tile_size", Value::Null, "set `tile_size`"),
        ("/requirements/3/line", json!(99), "no words on that line"),
        ("/requirements/3/check/rated/id", json!("warden"), "the id warden is taken"),
        ("/requirements/3/check/rated/id", json!("completable"), "the id completable is taken"),
        ("/requirements/3/check/rated/id", json!("Glüh"), "snake_case"),
        ("/skipped", json!([]), "neither cited nor skipped: 1"),
        ("/style/0/value", json!("moon"), "cannot be \"moon\""),
    ];
    let mut bench = Bench::new(&[ModelRole::Designer], DOC).await;
    for (place, value, advice) in cases {
        let mut design = sound_design();
        *design.pointer_mut(place).unwrap() = value;
        let reply = bench.design(&[design.clone(), design]).await;
        assert!(matches!(&reply, Reply::Failed(cause) if cause.contains(advice)), "{advice}: {reply:?}");
    }
}

#[tokio::test]
async fn a_revision_keeps_what_a_note_leaves_alone() {
    let mut bench = Bench::new(&[ModelRole::Designer], DOC).await;
    let first = bench.spec(&[sound_design()]).await;
    bench.rehearsal.direction.notes = vec!["jump\nhigher".to_owned()];
    let mut design = sound_design();
    design["requirements"][0] =
        json!({ "line": 7, "quote": "", "check": measure("jump_height", "exactly", 4.0, "tiles") });
    for (index, id) in [(1, "item_count"), (2, "warden"), (3, "glow")] {
        design["requirements"][index]["check"] = json!({ "keep": { "id": id } });
    }
    let second = bench.spec(&[design]).await;
    assert!(
        bench.rehearsal.asked[0].1.contains("7| jump higher")
            && bench.rehearsal.asked[0].1.contains("jump_height is 3")
    );
    assert_eq!(
        (target(&second, "jump_height").value, requirement(&second, "jump_height").text.as_str()),
        (4.0, "jump higher")
    );
    assert_eq!(requirement(&second, "warden"), requirement(&first, "warden"));
    assert_eq!(second.not_applicable, first.not_applicable);
}

#[tokio::test]
async fn the_model_sees_the_builtin_reading_and_may_refuse() {
    let mut bench = Bench::new(&[ModelRole::Designer], "A platformer with 8 coins.").await;
    let mut design = sound_design();
    design["refusal"] = json!("it is a shopping list");
    let reply = bench.design(&[design]).await;
    assert!(bench.rehearsal.asked[0].1.contains("item_count is 8"));
    assert!(
        matches!(&reply, Reply::Refused(problem) if problem.cause.ends_with("a shopping list")),
        "{reply:?}"
    );
}

#[tokio::test]
async fn without_a_model_a_note_overrides_its_metric_or_is_unread() {
    let doc = "A platformer with 8 coins.\nJump height: 3 tiles.\n\n## Credits\n";
    let mut bench = Bench::new(&[], doc).await;
    bench.rehearsal.direction.notes =
        ["jump height 5 tiles", "add coins", "jump higher"].map(str::to_owned).into();
    let spec = bench.spec(&[]).await;
    assert_eq!((target(&spec, "jump_height").value, requirement(&spec, "jump_height").line), (5.0, 5));
    assert_eq!(target(&spec, "item_count").value, 8.0);
    assert!(matches!(requirement(&spec, "line_7").demand, Demand::Unread { .. }));
    assert_eq!(spec.doc.lines().nth(6), Some("jump higher"));
}

#[test]
fn only_a_model_is_spared_the_readers_refusals() {
    let (builtin, model) = (Rehearsal::new(&[]).direction, Rehearsal::new(&[ModelRole::Designer]).direction);
    assert!(crate::check(DOC, None, false, &builtin).unwrap_err().hint.contains("--model inbox"));
    assert_eq!(crate::check(DOC, None, false, &model), Ok(()));
    for doc in [" \n", &"x".repeat(300_000)] {
        assert!(crate::check(doc, None, false, &model).is_err());
    }
}

#[test]
fn the_prompt_names_every_metric_of_a_template_and_none_of_another_genre() {
    for template in Template::all() {
        let prompt = metrics_prompt(std::slice::from_ref(template));
        for metric in template.manifest().metrics.keys().filter(|metric| !metric.contains('.')) {
            assert!(prompt.contains(&format!("`{metric}`")), "{metric}");
        }
        assert_eq!(prompt.contains("coyote_time"), template.manifest().metric("coyote_time").is_some());
    }
}

#[tokio::test]
async fn art_is_asked_for_within_the_plan_and_the_front_matter_wins() {
    let design = |assets: Value| {
        let wish = json!({ "line": 5, "quote": "", "check": measure("item_count", "exactly", 3.0, "none") });
        json!({
            "title": "", "template": "platformer-2d", "style": [], "requirements": [wish], "reports": [], "assets": assets,
            "skipped": [{ "from_line": 1, "to_line": 4, "reason": "art" }], "assumptions": [],
        })
    };
    let art = |slot: &str, how: &str| json!({ "slot": slot, "how": how, "text": "the model's" });
    let recipes = |spec: Spec| {
        Vec::from_iter(spec.assets.iter().map(|asset| format!("{} {:?}", asset.name, asset.recipe)))
    };
    let mut bench =
        Bench::new(&[ModelRole::Designer], "---\nassets:\n  hero: a fox\n---\nThree coins.\n").await;

    let unplanned = bench.spec(&[design(json!([art("item", "prompt")]))]).await;
    assert_eq!(unplanned.assumptions, ["No art is generated for hero, since --assets names no service."]);
    assert_eq!(recipes(unplanned), [r#"hero Prompt("a fox")"#]);

    let plan =
        playproof_proto::AssetPlan { pictures: Some("openai/o".into()), limit: 2, ..Default::default() };
    bench.rehearsal.direction.assets = Some(plan);
    let mistakes = [
        json!([art("item", "prompt"), art("enemy", "prompt")]),
        json!([art("item", "script")]),
        json!([art("dragon", "prompt")]),
    ];
    let mut sound = json!([art("hero", "prompt"), art("item", "prompt")]);
    for mistake in mistakes {
        let spec = bench.spec(&[design(mistake), design(sound)]).await;
        assert_eq!(recipes(spec), [r#"hero Prompt("a fox")"#, r#"item Prompt("the model's")"#]);
        sound = json!([{ "slot": "item", "how": "keep", "text": "" }]);
    }
}
