//! The demand deck: its faults, and its way to and from a spreadsheet.

use milepost::audit::{self, Severity};
use milepost::board::{Board, Draft};
use milepost::deck;
use serde_json::json;

use crate::support::{self, Folder};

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

#[test]
fn rows_give_the_same_deck_however_a_spreadsheet_has_them() {
    let (draft, blank) = (draft(), Draft { cards: Vec::new(), ..draft() });
    for text in [
        "Card,Load,City,Payoff\n1,Wine,Bern,14\n1,'=Tin,Zürich,9\n3,Cheese,\"St. Ives, North\",23",
        "sep=;\r\nNo.;Destination;Commodity;Pays ($M);Notes\r\n1;bern;wine;14,00;x\r\n;ZURICH ;=Tin;$9M;\r\n;;;;\r\n3;St Ives, North;Cheese;23 €;",
        "1\tBern\t14\tWine\tZürich\t9\t=Tin\n3\tSt. Ives, North\t23\tCheese\n",
        "My deck\n\nKarte;Ware;Stadt;Wert\n1;Wine;Bern;14\n1;=Tin;Zürich;9\n3;Cheese;St. Ives, North;23",
        "#;Card;Load;Source city;City;Payoff\n1;1;Wine;Zürich;Bern;14\n2;1;=Tin;Bern;Zürich;9\n3;3;Cheese;Bern;St. Ives, North;23",
        "#;Load 1;City 1;Payoff 1;Load 2;City 2;Payoff 2\n1;Wine;Bern;14;=Tin;Zürich;9\n2\n;Cheese;St. Ives, North;23",
    ] {
        assert_eq!(deck::lay_over(text, 1, &blank).as_ref(), Ok(&draft.cards), "{text}");
    }
    let pasted = deck::lay_over("Wine\tBern\t14\t=Tin\tZürich\t9", 2, &draft).unwrap();
    assert_eq!(pasted, [0, 0, 2].map(|card| draft.cards[card].clone()));
}

#[test]
fn a_mistake_is_told_with_its_row() {
    for (text, said) in [
        (
            "Card,Load,City,Payoff\r\n\r\n1,Wine,Bern,3\r\n1,Wine,Berm,14",
            "row 4: there is no city called \"Berm\"; did you mean Bern?",
        ),
        ("1,Wine,Bern,3\n\n\n1,Wime,Bern,14", "row 4: there is no load called \"Wime\"; did you mean Wine?"),
        ("Card;Load;City;Payoff\n1;Wine;Bern;14,5", "row 2: the payoff \"14,5\" is not a whole number"),
        ("1,Wine,Bern,\n1,Wine,Bern,3", "row 1: the payoff is missing"),
        ("0,Wine,Bern,3", "row 1: a card's number"),
        ("Wine,Bern,14", "which card"),
        ("17,Wine,Bern,1\n9,Cheese,Zürich,2", "cannot be told apart"),
        ("Card,Load,City,Payoff\n1,Wine,Bern,14,Cheese,Zürich,9", "column 6 has cities but no title"),
        ("1,Wine,Bern,3\n1,Wine,Bern,3", "row 2: card 1 has this demand already"),
        ("Card,Load,City,Payoff", "no cards"),
        ("", "no rows"),
    ] {
        let refusal = deck::lay_over(text, 1, &draft()).unwrap_err().to_string();
        assert!(refusal.contains(said), "{text}: {refusal}");
    }
}

#[test]
fn a_deck_comes_back_the_same_from_csv_and_xlsx_and_a_wrong_one_changes_nothing() {
    let folder = Folder::new();
    let whole = draft().to_text(None);
    folder.write("board.json", &whole);
    for file in ["deck.csv", "deck.xlsx"] {
        folder.write("blank.json", Draft { cards: Vec::new(), ..draft() }.to_text(None));
        folder.run(&format!("deck --board board.json --output {file}"));
        folder.run(&format!("deck --board blank.json --from {file} --output blank.json")).refuses("--force");
        folder.run(&format!("deck --board blank.json --from {file} --output blank.json --force"));
        assert_eq!(folder.read("blank.json"), whole);
    }
    folder.write("deck.csv", folder.read("deck.csv").replace("Bern", "Berm"));
    folder.run("deck --board board.json --from deck.csv --output board.json --force").refuses("row 2");
    assert_eq!(folder.read("board.json"), whole);
}

#[test]
fn any_mangled_spreadsheet_gives_a_sound_deck_or_an_error_that_names_the_file() {
    let sheets = [
        "Card,Load,City,Payoff\n1,Wine,Bern,14\n1,Cheese,Zürich,9\n2,Wine,Bern,7\n",
        "1;Wine;Bern;14;Cheese;Zürich;9\n",
    ];
    let (folder, mut read) = (Folder::new(), 0);
    for seed in crate::reading::fuzz_rounds(1000) {
        let sheet = crate::reading::mangled(sheets[seed as usize % 2], &mut fastrand::Rng::with_seed(seed));
        match deck::read_file(&folder.write("deck.csv", &sheet), &draft()) {
            Ok(cards) => {
                assert!(Board::new(Draft { cards, ..draft() }).unwrap().deck_faults().is_empty(), "{sheet}");
                read += 1;
            }
            Err(cause) => assert!(cause.to_string().contains("deck.csv: "), "{cause}"),
        }
    }
    assert!(read > 100, "{read}");
}
