//! Keeps the published JSON Schemas in step with the types. `UPDATE_SCHEMAS=1` rewrites them.

use playproof_proto::{Baseline, Report, Spec, Tape};
use schemars::schema_for;

#[test]
fn the_schemas_match_the_types() {
    for (name, schema) in [
        ("baseline", schema_for!(Baseline)),
        ("report", schema_for!(Report)),
        ("spec", schema_for!(Spec)),
        ("tape", schema_for!(Tape)),
    ] {
        let path = format!("{}/schemas/{name}.json", env!("CARGO_MANIFEST_DIR"));
        if std::env::var_os("UPDATE_SCHEMAS").is_some() {
            std::fs::write(&path, format!("{:#}\n", schema.as_value())).unwrap();
        }
        let published: serde_json::Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
        assert!(published == *schema.as_value(), "{name}.json is stale; run the tests with UPDATE_SCHEMAS=1");
    }
}
