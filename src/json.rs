//! Reading the saved formats with errors that name their place, and writing them so that diffs stay small.

use std::fmt;
use std::marker::PhantomData;

use indexmap::IndexMap;
use serde::de::{self, DeserializeOwned};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

/// The version of the board and game files that this release writes.
pub const FORMAT: u32 = 1;

#[derive(Debug, thiserror::Error)]
pub enum ParseError {
    #[error("{}{cause}", if field.is_empty() { String::new() } else { format!("{field}: ") })]
    Syntax { field: String, cause: serde_json::Error },
    #[error("format: this file has format {0}, and this Milepost reads format {FORMAT}; a newer release may open it")]
    Format(u64),
    #[error("the file must hold one JSON object, from {{ to }}")]
    NotAnObject,
}

pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T, ParseError> {
    let mut reader = serde_json::Deserializer::from_str(text);
    let value = serde_path_to_error::deserialize(&mut reader).map_err(|error| ParseError::Syntax {
        field: error.path().to_string().trim_end_matches(['.', '?']).into(),
        cause: error.into_inner(),
    })?;
    reader.end().map_err(|cause| ParseError::Syntax { field: String::new(), cause })?;
    Ok(value)
}

/// Reads `format` first, so that a newer file is not blamed for its new fields.
pub fn parse_versioned<T: DeserializeOwned>(text: &str) -> Result<T, ParseError> {
    #[derive(Deserialize)]
    struct Head {
        format: u64,
    }
    if !text.trim_start().starts_with('{') {
        return Err(ParseError::NotAnObject);
    }
    match parse::<Head>(text)?.format {
        format if format == u64::from(FORMAT) => parse(text),
        format => Err(ParseError::Format(format)),
    }
}

/// Deserializes a map, refusing a key given twice where serde would keep the last.
pub fn unique_keys<'de, D, K, V>(deserializer: D) -> Result<IndexMap<K, V>, D::Error>
where
    D: Deserializer<'de>,
    K: Deserialize<'de> + std::hash::Hash + Eq + fmt::Display,
    V: Deserialize<'de>,
{
    struct Unique<K, V>(PhantomData<(K, V)>);
    impl<'de, K: Deserialize<'de> + std::hash::Hash + Eq + fmt::Display, V: Deserialize<'de>> de::Visitor<'de>
        for Unique<K, V>
    {
        type Value = IndexMap<K, V>;
        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("an object")
        }
        fn visit_map<A: de::MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
            let mut map = IndexMap::new();
            while let Some(key) = entries.next_key::<K>()? {
                if map.contains_key(&key) {
                    return Err(de::Error::custom(format!("\"{key}\" is given twice")));
                }
                map.insert(key, entries.next_value()?);
            }
            Ok(map)
        }
    }
    deserializer.deserialize_map(Unique(PhantomData))
}

/// One field a line, and one map row, city, water, link, card or player a line. Long lists of edges wrap.
pub fn to_text(saved: &impl Serialize) -> String {
    let Ok(Value::Object(fields)) = serde_json::to_value(saved) else { unreachable!("saved forms are plain structs") };
    let field = |(name, value): (&String, &Value)| match value {
        Value::Array(items) if !items.is_empty() => {
            let lines: Vec<_> = items.iter().map(|item| format!("    {}", inline(item))).collect();
            format!("  \"{name}\": [\n{}\n  ]", lines.join(",\n"))
        }
        _ => format!("  \"{name}\": {}", inline(value)),
    };
    format!("{{\n{}\n}}\n", fields.iter().map(field).collect::<Vec<_>>().join(",\n"))
}

fn inline(value: &Value) -> String {
    const PER_LINE: usize = 6;
    match value {
        Value::Array(items) => {
            let line = |items: &[Value]| items.iter().map(inline).collect::<Vec<_>>().join(", ");
            match items.len() {
                0..=PER_LINE => format!("[{}]", line(items)),
                _ => format!(
                    "[\n      {}\n    ]",
                    items.chunks(PER_LINE).map(line).collect::<Vec<_>>().join(",\n      ")
                ),
            }
        }
        Value::Object(fields) if !fields.is_empty() => {
            let fields =
                fields.iter().map(|(name, value)| format!("{}: {}", Value::from(name.as_str()), inline(value)));
            format!("{{ {} }}", fields.collect::<Vec<_>>().join(", "))
        }
        _ => value.to_string(),
    }
}
