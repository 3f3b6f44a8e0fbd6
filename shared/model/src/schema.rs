//! Reply schemas in the subset that every provider takes.

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::{Value, json};

/// Closed objects with every field required, and no references or bounds. `R` must not be recursive.
pub fn portable<R: JsonSchema>() -> String {
    let settings = SchemaSettings::draft2020_12().with(|settings| {
        settings.inline_subschemas = true;
        settings.meta_schema = None;
    });
    let generator = settings.with_transform(RecursiveTransform(narrow)).into_generator();
    generator.into_root_schema_for::<R>().as_value().to_string()
}

fn narrow(schema: &mut Schema) {
    for unsupported in ["title", "format", "default", "minimum", "maximum", "minItems", "maxItems"] {
        schema.remove(unsupported);
    }
    if let Some(constant) = schema.remove("const") {
        schema.insert("enum".to_owned(), json!([constant]));
    }
    if let Some(choices) = schema.remove("oneOf") {
        schema.insert("anyOf".to_owned(), choices);
    }
    if let Some(Value::Object(properties)) = schema.get("properties") {
        let names = properties.keys().cloned().collect();
        schema.insert("required".to_owned(), names);
        schema.insert("additionalProperties".to_owned(), false.into());
    }
}
