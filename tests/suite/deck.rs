//! The demand deck: its faults, and its way to and from a spreadsheet.

use milepost::audit::{self, Severity};
use milepost::board::{Board, Draft};
use serde_json::json;

use crate::support;

fn draft() -> Draft {
    let city = |name: &str, at: &str, load: &str| json!({ "name": name, "size": "small", "at": at, "loads": [load] });
    support::draft(json!({
        "map": [". . . . ."],
        "cities": [city("Zürich", "0,0", "Wine"), city("St. Ives, North", "4,0", "=Tin"), city("Bern", "8,0", "Cheese")],
        "cards": [
            [{ "load": "Wine", "to": "Bern", "pays": 14 }, { "load": "=Tin", "to": "Zürich", "pays": 9 }],
            [],
            [{ "load": "Cheese", "to": "St. Ives, North", "pays": 23 }],
        ],
    }))
}

#[test]
fn a_fault_in_the_deck_is_an_error_of_the_check_and_stops_no_plan() {
    let mut draft = draft();
    draft.cards[0][0].to = "Berm".into();
    (draft.cards[2][0].load, draft.cards[2][0].to) = Default::default();
    let errors: Vec<_> = audit::check(&draft).into_iter().filter(|found| found.severity == Severity::Error).collect();
    assert!(matches!(&errors[..], [only] if only.problem.to_string().contains("did you mean Bern")), "{errors:?}");
    assert_eq!(Board::new(draft.clone()).unwrap().deck_faults().len(), 1);
    assert_eq!(support::plan(&support::open(draft), &["Zürich", "Bern"]).total.0, 8);
}
