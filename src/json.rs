//! Reading the saved formats with errors that name their place, and writing them so that diffs stay small.

use std::fmt;
use std::marker::PhantomData;

use indexmap::IndexMap;
use serde::de::{self, DeserializeOwned};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use crate::keywords::keywords;

/// The version of the board and game files that this release writes.
pub const FORMAT: u32 = 1;

keywords! {
    /// The two things that are saved.
    Kind { Board = "board", Game = "game" }
}

#[derive(Debug, thiserror::Error)]
pub enum ParseError {
    /// The field, what is wrong there, and the likely reason.
    #[error("{0}")]
    Syntax(String),
    #[error("format: this file has format {0}, and this Milepost reads format {FORMAT}; a newer release may open it")]
    Format(u64),
    #[error("the file must hold one JSON object, from {{ to }}")]
    NotAnObject,
    #[error("this is a saved {found}, not a {wanted}")]
    WrongKind { found: Kind, wanted: Kind },
}

/// For a field that is not written while it has its default.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T, ParseError> {
    let mut reader = serde_json::Deserializer::from_str(text);
    let value = serde_path_to_error::deserialize(&mut reader)
        .map_err(|error| explain(error.path().to_string().trim_end_matches(['.', '?']), error.inner(), text))?;
    reader.end().map_err(|cause| explain("", &cause, text))?;
    Ok(value)
}

fn explain(field: &str, cause: &serde_json::Error, text: &str) -> ParseError {
    let field = if field.is_empty() { String::new() } else { format!("{field}: ") };
    let slip = likely_slip(cause, text).map(|slip| format!("; {slip}")).unwrap_or_default();
    ParseError::Syntax(format!("{field}{cause}{slip}"))
}

/// What a person most likely typed, where that is not JSON.
fn likely_slip(cause: &serde_json::Error, text: &str) -> Option<&'static str> {
    let line = text.split('\n').nth(cause.line().checked_sub(1)?).filter(|_| cause.is_syntax())?;
    // The column counts bytes from 1.
    let (before, after) = line.split_at(line.floor_char_boundary(cause.column().saturating_sub(1)));
    let mut rest = after.chars();
    let found = rest.next();
    // In a string that it skips, the parser stops just before the tab.
    let is_tab = found == Some('\t') || rest.next() == Some('\t');
    Some(match found {
        Some('/' | '#') => "JSON has no comments, so take this one out",
        Some(']' | '}') if ends_in_comma(text, cause.line(), before) => "take out the comma before this bracket",
        Some('\'') => "JSON needs double quotes (\"), not single ones",
        Some('\u{a0}') => "this is a no-break space; type an ordinary one",
        _ if is_tab => "there is a tab inside the quotes; use spaces, so that columns can be counted",
        _ if matches!(found, Some('‘' | '’')) || line.contains(['“', '”', '„']) => {
            "this line has curly quotes, where JSON needs straight ones (\")"
        }
        _ => return None,
    })
}

/// Whether the last mark is a comma, in the lines above `line` and the start of that line.
fn ends_in_comma(text: &str, line: usize, start_of_line: &str) -> bool {
    let pieces = text.split('\n').take(line - 1).chain([start_of_line]);
    pieces.map(str::trim_end).filter(|piece| !piece.is_empty()).last().is_some_and(|piece| piece.ends_with(','))
}

impl Kind {
    /// What a text is meant to be. One that a slip has left as no JSON at all is judged by its words.
    pub fn of_text(text: &str) -> Option<Self> {
        let fields = serde_json::from_str::<IndexMap<String, de::IgnoredAny>>(text);
        let has = |name: &str| match &fields {
            Ok(fields) => fields.contains_key(name),
            Err(_) => text.contains('{') && text.contains("format") && text.contains(name),
        };
        Self::with(has("legend"), has("players"))
    }

    fn with(has_legend: bool, has_players: bool) -> Option<Self> {
        has_legend.then_some(Self::Board).or(has_players.then_some(Self::Game))
    }
}

/// Reads `format` and the kind first, so that a newer file or the wrong one is not blamed for its fields.
pub fn parse_saved<T: DeserializeOwned>(text: &str, wanted: Kind) -> Result<T, ParseError> {
    #[derive(Deserialize)]
    struct Head {
        format: u64,
        legend: Option<de::IgnoredAny>,
        players: Option<de::IgnoredAny>,
    }
    // A comment at the top gets its own message below.
    if !text.trim_start().starts_with(['{', '/', '#']) {
        return Err(ParseError::NotAnObject);
    }
    let head: Head = parse(text)?;
    match Kind::with(head.legend.is_some(), head.players.is_some()) {
        _ if head.format != u64::from(FORMAT) => Err(ParseError::Format(head.format)),
        Some(found) if found != wanted => Err(ParseError::WrongKind { found, wanted }),
        _ => parse(text),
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
