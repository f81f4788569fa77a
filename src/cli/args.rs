//! The arguments, as they are typed.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, CommandFactory, Parser, Subcommand};

use crate::advice::Effort;
use crate::audit::Rate;
use crate::balance::Chosen;
use crate::board::Source;
use crate::export::{Format, Paper};
use crate::import::Edition;
use crate::money::Money;
use crate::names;
use crate::playtest::Trial;

/// Finds the track that costs the least money on a crayon-rail board, and itemizes every step.
///
/// With no command it opens the window.
#[derive(Parser)]
#[command(name = "milepost", version, args_conflicts_with_subcommands = true)]
pub(super) struct Arguments {
    /// A board or a game to open in the window
    pub file: Option<PathBuf>,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Find the cheapest track that joins some stops
    Plan(Plan),
    /// Say what to run, carry and build this turn, and rank the best runs
    #[command(mut_arg("game", |game| game.required(true)))]
    Advise {
        /// How hard to think: quick or normal
        #[arg(long, default_value_t = Effort::Normal)]
        effort: Effort,
        #[command(flatten)]
        time: TimeLimit,
        #[command(flatten)]
        question: Question,
    },
    /// List the bundled boards
    Boards(Output),
    /// List a board's faults; exit with 1 if any is an error
    Check {
        /// Files, or the names of bundled boards
        #[arg(required = true, value_name = "BOARD")]
        boards: Vec<PathBuf>,
        #[command(flatten)]
        prices: Prices,
        #[command(flatten)]
        output: Output,
    },
    /// Print the cost and length between every pair of cities
    Matrix(Question),
    /// Show what --price changes, or what differs in another version of the board
    Compare {
        /// The new version, or the old one and then the new
        #[arg(value_name = "BOARD", num_args = 0..=2)]
        versions: Vec<PathBuf>,
        #[command(flatten)]
        question: Question,
    },
    /// Report corridors, unused links, chokepoints, winning networks and payoffs
    Audit(Question),
    /// Play many games between programs, and report their length, who wins and what is used
    Playtest(Playtest),
    /// List a board's demand deck, read it from a spreadsheet, generate one, or make its payoffs fair
    Deck(Deck),
    /// Draw a board or a game as SVG or PNG, or as a PDF to print at playing size
    Draw(Question),
    /// Make a board from a community transcription of Empire Builder or Eurorails
    Import {
        /// The folder that was downloaded and unpacked
        folder: PathBuf,
        /// Of Eurorails: older, or 2009 with the Channel Tunnel [default: older]
        #[arg(long)]
        edition: Option<Edition>,
        #[command(flatten)]
        made: Made,
    },
    /// Read a board's mileposts, cities and waters from a photograph
    Trace {
        /// A JPEG or PNG file
        picture: PathBuf,
        /// A JSON file of the pixels pointed at [default: the picture's name, ending in .clicks.json]
        #[arg(long, value_name = "FILE")]
        clicks: Option<PathBuf>,
        #[command(flatten)]
        made: Made,
    },
    /// Print the JSON Schema of board files
    Schema(Destination),
}

#[derive(Args)]
pub(super) struct Plan {
    /// A city, x,y, my-track, any-major, load:NAME or majors:N
    #[arg(required = true, value_name = "STOP")]
    pub stops: Vec<String>,
    /// Grow all track from the first stop
    #[arg(long)]
    pub one_way: bool,
    /// Do not join the player's track
    #[arg(long)]
    pub detached: bool,
    /// The most that the whole plan may cost
    #[arg(long, value_name = "N")]
    pub budget: Option<u64>,
    /// Reach this stop before the others
    #[arg(long, value_name = "STOP")]
    pub first: Option<String>,
    /// Also list dearer plans that shorten the train's way
    #[arg(long)]
    pub alternatives: bool,
    #[command(flatten)]
    pub time: TimeLimit,
    #[command(flatten)]
    pub question: Question,
}

#[derive(Args)]
pub(super) struct Playtest {
    /// A file, or a bundled board's name [default: north-america]
    #[arg(long, value_name = "NAME|FILE")]
    pub board: Option<PathBuf>,
    /// A new version of --board, or an old board and then a new one. Both are played on the same shuffles
    #[arg(value_name = "BOARD", num_args = 0..=2)]
    pub versions: Vec<PathBuf>,
    /// How many players a game has
    #[arg(long, value_name = "N", default_value_t = Trial::default().players)]
    pub players: usize,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = Trial::default().games)]
    pub games: usize,
    /// The same seed gives the same shuffles
    #[arg(long, value_name = "N", default_value_t = Trial::default().seed)]
    pub seed: u64,
    #[command(flatten)]
    pub prices: Prices,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Args)]
#[command(
    after_help = "A changed deck is written inside its board, or as a table if the output has a format such as CSV."
)]
pub(super) struct Deck {
    /// A file, or a bundled board's name [default: north-america]
    #[arg(long, value_name = "NAME|FILE")]
    pub board: Option<PathBuf>,
    /// Read the cards from a CSV or XLSX file
    #[arg(long, value_name = "FILE")]
    pub from: Option<PathBuf>,
    /// Make this many new cards, and chips for each load that has none
    #[arg(long, value_name = "N", group = "pricing", conflicts_with = "from")]
    pub generate: Option<usize>,
    /// Make payoffs fair: all, outliers, or those of cards such as 3,7,12-20 [default: all]
    #[arg(long, value_name = "CARDS", group = "pricing", num_args = 0..=1, default_missing_value = "all")]
    pub fair: Option<Chosen>,
    /// What a payoff is, in per cent of the cost of its track [default: 74, or with --fair the deck's own]
    #[arg(long, value_name = "N", requires = "pricing", value_parser = rate)]
    pub rate: Option<Rate>,
    /// Another seed generates another deck [default: 1]
    #[arg(long, value_name = "N", requires = "generate")]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Args)]
pub(super) struct TimeLimit {
    /// End the whole command within this long, with the best that was found [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
}

/// What every question is asked of, and where its answer goes.
#[derive(Args)]
pub(super) struct Question {
    /// A file, or a bundled board's name [default: north-america]
    #[arg(long, value_name = "NAME|FILE")]
    pub board: Option<PathBuf>,
    /// A saved game, with its board
    #[arg(long, value_name = "FILE", conflicts_with = "board")]
    pub game: Option<PathBuf>,
    /// The player to advise [default: the first]
    #[arg(long, value_name = "NAME", requires = "game", conflicts_with = "board")]
    pub player: Option<String>,
    /// Keep away from a milepost (x,y), a city, a link or a river
    #[arg(long, value_name = "PLACE")]
    pub avoid: Vec<String>,
    #[command(flatten)]
    pub prices: Prices,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Args)]
pub(super) struct Prices {
    /// Change the price of a terrain, city size, water or link
    #[arg(long, value_name = "NAME=N", value_parser = price)]
    pub price: Vec<(String, Money)>,
}

#[derive(Args)]
pub(super) struct Output {
    /// text, json, csv, md, xlsx, svg, png or pdf [default: by the output's extension, or text]
    #[arg(long, value_parser = format)]
    pub format: Option<Format>,
    #[command(flatten)]
    pub destination: Destination,
    /// Give only this table; without it, CSV has the first
    #[arg(long, value_name = "TITLE")]
    pub table: Option<String>,
    /// The pages of a PDF: A4 or Letter
    #[arg(long, default_value_t = Paper::A4)]
    pub paper: Paper,
}

#[derive(Args)]
pub(super) struct Destination {
    /// Write to a file, or with - to standard output [default: -]
    #[arg(long, short, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Replace that file even if it holds a board or a game
    #[arg(long)]
    pub force: bool,
}

/// Where a new board goes.
#[derive(Args)]
pub(super) struct Made {
    #[command(flatten)]
    pub destination: Destination,
    /// The board's name
    #[arg(long)]
    pub name: Option<String>,
}

fn price(text: &str) -> Result<(String, Money), String> {
    let (name, amount) = text.rsplit_once('=').ok_or("write a name and a price, as in alpine=3")?;
    let amount = amount.trim().parse().map_err(|_| "a price is a whole number from 0 to 1,000,000")?;
    Ok((name.into(), Money(amount)))
}

fn rate(text: &str) -> Result<Rate, String> {
    let per_cent =
        text.trim_end_matches('%').trim().parse().ok().filter(|per_cent| (1..=Rate::MOST_PER_CENT).contains(per_cent));
    per_cent
        .map(Rate::of_per_cent)
        .ok_or(format!("write a whole number of per cent, from 1 to {}", Rate::MOST_PER_CENT))
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    text.parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("write a number of seconds, 0 or more")
}

fn format(text: &str) -> Result<Format, String> {
    Format::of_path(&Path::new("file").with_extension(text.replace(['/', '\\'], ""))).or_else(|_| text.parse())
}

/// A word that is neither a file nor a board is more likely a mistyped command than something to open.
pub(super) fn file_to_open(file: Option<PathBuf>) -> Result<Option<PathBuf>, String> {
    let is_word = |file: &&PathBuf| {
        file.extension().is_none() && !file.exists() && Source::named(file, Path::new("")).path().is_some()
    };
    let Some(word) = file.as_ref().filter(is_word) else { return Ok(file) };
    let command = Arguments::command();
    let commands = names::Index::new("command, file or board", command.get_subcommands().map(clap::Command::get_name));
    commands
        .whole(&word.to_string_lossy())
        .map_or_else(|cause| Err(cause.to_string()), |_| Err("commands are in lower case".into()))
}
