//! Matching a name as someone typed it.

use unicode_normalization::UnicodeNormalization;

use crate::words::list;

/// The most characters that a name may have.
pub const MAX_LENGTH: usize = 200;

/// A name that is over [`MAX_LENGTH`], by its first few characters.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("the name \"{0}…\" is over the limit of {MAX_LENGTH} characters")]
pub struct TooLong(String);

pub fn check_length(name: &str) -> Result<(), TooLong> {
    if name.trim().chars().nth(MAX_LENGTH).is_some() {
        Err(TooLong(tidy(name).chars().take(20).collect()))
    } else {
        Ok(())
    }
}

/// Whether a character would act on a terminal, break a row or turn the text round, in place of being shown.
fn is_hidden(letter: char) -> bool {
    let sets_direction =
        matches!(letter, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    letter.is_control() || sets_direction || matches!(letter, '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}')
}

/// Text without control or direction characters. A tab or a line break becomes a space.
pub fn printable(text: impl Into<String>) -> String {
    let text = text.into();
    if !text.contains(is_hidden) {
        return text;
    }
    let spaced = text.chars().map(|letter| if is_hidden(letter) && letter.is_whitespace() { ' ' } else { letter });
    spaced.filter(|&letter| !is_hidden(letter)).collect()
}

/// A name as it is shown: accents composed, and stray spaces and hidden characters gone.
pub fn tidy(name: &str) -> String {
    if is_plain(name) {
        return name.into();
    }
    printable(name).split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect()
}

/// Whether a name is of ASCII with no space, as most are. Such a name is tidy as it stands.
pub fn is_plain(name: &str) -> bool {
    name.bytes().all(|byte| byte.is_ascii_graphic())
}

/// What makes two names the same name.
pub fn key(name: &str) -> String {
    tidy(name).to_lowercase()
}

/// A name without its case or accents.
pub fn fold(name: &str) -> String {
    deunicode::deunicode(&tidy(name)).to_lowercase()
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum NameError {
    #[error("there is no {what} called \"{typed}\"{}", suggest(.near))]
    Unknown { what: &'static str, typed: String, near: Vec<String> },
    #[error("\"{typed}\" could be {}; type more of the name", list(.options, "or"))]
    Ambiguous { typed: String, options: Vec<String> },
}

fn suggest(near: &[String]) -> String {
    if near.is_empty() { String::new() } else { format!("; did you mean {}?", list(near, "or")) }
}

/// A name without its case, accents or punctuation: `st louis` for St. Louis.
fn bare(name: &str) -> String {
    fold(name).replace(['.', '\''], "").replace('-', " ")
}

/// Names to look things up in. A result is an index into the names given.
#[derive(Clone, Debug)]
pub struct Index {
    what: &'static str,
    entries: Vec<Entry>,
}

#[derive(Clone, Debug)]
struct Entry {
    name: String,
    key: String,
    folded: String,
}

impl Index {
    /// `what` is the kind of thing named, for messages.
    pub fn new<S: AsRef<str>>(what: &'static str, names: impl IntoIterator<Item = S>) -> Self {
        let entry = |name: &str| Entry { name: tidy(name), key: key(name), folded: bare(name) };
        Self { what, entries: names.into_iter().map(|name| entry(name.as_ref())).collect() }
    }

    /// The whole name, whatever its case or accents.
    pub fn whole(&self, typed: &str) -> Result<usize, NameError> {
        self.search(typed, false)
    }

    /// The whole name, or a prefix that only one name has.
    pub fn find(&self, typed: &str) -> Result<usize, NameError> {
        self.search(typed, true)
    }

    /// The names that are a slip of the fingers away, nearest first.
    pub fn near(&self, typed: &str) -> Vec<usize> {
        let typed = bare(typed);
        let likeness = |entry: &Entry| strsim::normalized_damerau_levenshtein(&typed, &entry.folded);
        let comparable = self.entries.iter().enumerate().filter(|(_, entry)| typed.len() <= 2 * entry.folded.len());
        let mut near: Vec<_> =
            comparable.map(|(i, entry)| (likeness(entry), i)).filter(|near| near.0 >= 0.55).collect();
        near.sort_by(|a, b| b.0.total_cmp(&a.0));
        near.into_iter().take(3).map(|(_, index)| index).collect()
    }

    fn search(&self, typed: &str, by_prefix: bool) -> Result<usize, NameError> {
        let (key, folded) = (key(typed), bare(typed));
        let tests: [&dyn Fn(&Entry) -> bool; 3] =
            [&|entry| entry.key == key, &|entry| entry.folded == folded, &|entry| {
                by_prefix && !folded.is_empty() && entry.folded.starts_with(&folded)
            }];
        let names = |found: Vec<usize>| found.into_iter().map(|index| self.entries[index].name.clone()).collect();
        for test in tests {
            let found: Vec<_> = (0..self.entries.len()).filter(|&index| test(&self.entries[index])).collect();
            match found[..] {
                [] => {}
                [index] => return Ok(index),
                _ => return Err(NameError::Ambiguous { typed: typed.into(), options: names(found) }),
            }
        }
        Err(NameError::Unknown { what: self.what, typed: typed.into(), near: names(self.near(typed)) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_matches_without_case_or_accents_or_by_a_unique_prefix() {
        let cities = Index::new("city", ["Zürich", "Bern", "Berlin", "Port", "Porto"]);
        for typed in ["ZURICH", " zu\u{308}rich ", "z"] {
            assert_eq!(cities.find(typed), Ok(0));
        }
        assert_eq!(cities.find("port"), Ok(3));
        assert!(cities.whole("z").is_err());
        assert_eq!(
            cities.find("ber").unwrap_err().to_string(),
            "\"ber\" could be Bern or Berlin; type more of the name"
        );
        assert_eq!(
            cities.find("Zurick").unwrap_err().to_string(),
            "there is no city called \"Zurick\"; did you mean Zürich?"
        );
    }
}
