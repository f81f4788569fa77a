//! What each command does.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::args::{self, Command};
use super::inputs::{self, Inputs};
use super::{Failure, Outcome, emit, terminal};
use crate::audit::{self, Matrix, Severity};
use crate::board::{BUNDLED, Board, Draft, PriceChanges, Source};
use crate::control::{Control, DEFAULT_TIME_LIMIT};
use crate::export::{Format, Rendered};
use crate::money::Money;
use crate::names;
use crate::plan::{self, PlanError, Position, Question, Setting, Stop};
use crate::report::{self, Report};
use crate::trace::{self, Clicks, Picture};
use crate::{advice, import, json};

pub(super) fn run(command: Command, control: &Control) -> Result<Outcome, Failure> {
    let ask = |question: &args::Question, answer: &dyn Fn(&Position) -> Result<Report, Failure>| {
        let inputs = Inputs::read(question, &[])?;
        question.output.deliver(answer(&inputs.position()?)?, inputs.board.draft(), inputs.format, control)
    };
    match command {
        Command::Plan(arguments) => plan(&arguments, &arguments.time.start(control)),
        Command::Advise { time, question } => {
            let control = time.start(control);
            ask(&question, &|position| advise(position, &control))
        }
        Command::Boards(output) => boards(&output, control),
        Command::Check { boards, prices, output } => check(&boards, &prices.changes(), &output, control),
        Command::Matrix(question) => ask(&question, &|position| {
            let matrix = Matrix::new(position, control)?;
            let detours = matrix.detours(position, control)?;
            Ok(Report::of_matrix(position, matrix, &detours))
        }),
        Command::Compare { versions, question } => compare(&versions, question, control),
        Command::Audit(question) => {
            ask(&question, &|position| Ok(Report::of_audit(position, &audit::audit(position, control)?)))
        }
        Command::Draw(question) => match question.output.resolve(&[])? {
            format if format.is_picture() => ask(&question, &|position| Ok(Report::of_board(position))),
            _ => Err("draw makes SVG, PNG or PDF; name a file such as --output board.png".into()),
        },
        Command::Import { folder, made } => {
            let imported = import::import(&folder)?;
            let report = Report::of_import(&imported);
            made.save(imported.draft, &imported.sources, &report)
        }
        Command::Trace { picture, clicks, made } => {
            let clicks = clicks.unwrap_or_else(|| picture.with_extension("clicks.json"));
            let traced = trace::trace(&Picture::open(&picture)?, &Clicks::open(&clicks)?, control)?;
            let report = Report::of_tracing(&traced);
            made.save(traced.draft, &[picture, clicks], &report)
        }
        Command::Schema { output } => {
            emit(&Rendered::Bytes(format!("{:#}\n", schemars::schema_for!(Draft).as_value()).into()), output.as_deref())
        }
    }
}

fn plan(arguments: &args::Plan, control: &Control) -> Result<Outcome, Failure> {
    let (inputs, output) = (Inputs::read(&arguments.question, &[])?, &arguments.question.output);
    let (position, board) = (inputs.position()?, &inputs.board);
    let question = Question {
        one_way: arguments.one_way,
        detached: arguments.detached,
        budget: arguments.budget.map(Money),
        reach_first: arguments.first.as_ref().map(|stop| Stop::parse(stop, board)).transpose()?,
        ..Question::between(&arguments.stops, board)?
    };
    if let Some(first) = question.reach_first.as_ref().filter(|first| !question.stops.contains(first)) {
        return Err(format!("--first names {first}, which is not one of the stops").into());
    }
    control.report("Searching");
    let (planned, rentals) =
        (plan::plan(&position, &question, control), advice::rentals(&position, &question, control));
    let plan = match planned {
        Ok(plan) => Arc::new(plan),
        Err(PlanError::Stop(cause)) => return Err(cause.into()),
        Err(PlanError::NoPlan(none)) => {
            let rentals = rentals.unwrap_or_default();
            if inputs.format == Format::Json {
                emit(&Rendered::Bytes(json::to_text(&report::no_plan_json(&none, &rentals, &position)).into()), None)?;
            } else {
                terminal::say(format!("no plan ({}): {none}", none.reason()));
                rentals.iter().for_each(|rental| terminal::say(report::advice::rental(rental, &position)));
            }
            return Ok(Outcome::Negative);
        }
    };
    // Ctrl-C ends the search, and the best plan so far is still wanted.
    let finishing = if control.wanted().is_ok() { control.clone() } else { Control::default().within(Duration::ZERO) };
    let mut report = Report::of_plan(&position, &plan, &finishing)
        .with_rentals(rentals.as_deref().map_err(|&stopped| stopped), &position);
    if arguments.alternatives {
        control.report("Looking for alternatives");
        let found = advice::alternatives(&position, &question, &plan, control);
        report = report.with_alternatives(found.as_deref().map_err(|&stopped| stopped), &position);
    }
    output.deliver(report, board.draft(), inputs.format, &finishing)
}

fn advise(position: &Position, control: &Control) -> Result<Report, Failure> {
    let player = position.player().ok_or("advise needs a game: --game FILE")?;
    if player.hand.iter().all(Vec::is_empty) {
        return Err(format!("{} has no demand cards; enter them in Game mode, or under \"hand\"", player.name).into());
    }
    Ok(Report::of_advice(position, &advice::advise(position, control)?))
}

fn boards(output: &args::Output, control: &Control) -> Result<Outcome, Failure> {
    let format = output.resolve(&[])?;
    let mut boards = Vec::new();
    for (name, _) in BUNDLED {
        boards.push((name, Source::Bundled(name).board()?));
    }
    output.deliver(Report::of_bundled(&boards), boards[0].1.draft(), format, control)
}

fn check(
    boards: &[PathBuf],
    prices: &PriceChanges,
    output: &args::Output,
    control: &Control,
) -> Result<Outcome, Failure> {
    let format = output.resolve(boards)?;
    let (mut drafts, mut checked) = (Vec::new(), Vec::new());
    for source in boards.iter().map(|name| inputs::source(name)) {
        control.report(format!("Checking {source}"));
        let Ok(mut draft) = source.draft().map_err(terminal::say) else { continue };
        if !prices.is_empty()
            && let Ok(board) = Board::new(draft.clone())
        {
            draft = board.draft_with(prices)?;
        }
        checked.push((source, audit::check(&draft)));
        drafts.push(draft);
    }
    let Some(first) = drafts.first() else { return Ok(Outcome::Partial) };
    let report = if boards.len() > 1 {
        Report::of_findings_on_many(&checked)
    } else {
        Report::of_findings(first, &checked[0].1)
    };
    output.deliver(report, first, format, control)?;
    Ok(match checked.iter().flat_map(|(_, found)| found).any(|finding| finding.severity == Severity::Error) {
        _ if drafts.len() < boards.len() => Outcome::Partial,
        true => Outcome::Negative,
        false => Outcome::Done,
    })
}

fn compare(versions: &[PathBuf], mut question: args::Question, control: &Control) -> Result<Outcome, Failure> {
    match versions {
        [] if question.prices.price.is_empty() => {
            return Err("give --price NAME=N, or another version of the board".into());
        }
        [_, _] if question.board.is_some() || question.game.is_some() => {
            return Err("compare takes two boards, not three".into());
        }
        [old, _] => question.board = Some(old.clone()),
        [_] if question.board.is_none() && question.game.is_none() => {
            return Err("name both versions: compare OLD NEW".into());
        }
        _ => {}
    }
    let inputs = Inputs::read(&question, versions)?;
    let old = Position::new(inputs.board.clone(), Setting { prices: PriceChanges::new(), ..inputs.setting.clone() })?;
    let new_board = versions.last().map(|name| inputs::source(name).board()).transpose()?;
    let new = Position::new(new_board.map_or(inputs.board, Arc::new), inputs.setting)?;
    let report = Report::of_comparison(&new, audit::compare(&old, &new, control)?);
    question.output.deliver(report, new.board().draft(), inputs.format, control)
}

impl args::TimeLimit {
    /// The clock starts before the files are read.
    fn start(&self, control: &Control) -> Control {
        control.within(self.time_limit.unwrap_or(DEFAULT_TIME_LIMIT))
    }
}

impl args::Made {
    /// The report goes wherever the board does not.
    fn save(&self, mut draft: Draft, sources: &[PathBuf], report: &Report) -> Result<Outcome, Failure> {
        self.output.iter().try_for_each(|path| crate::files::spare_sources(path, sources))?;
        draft.name = self.name.as_deref().map_or(draft.name, names::tidy);
        emit(&Rendered::Bytes(draft.to_text(self.output.as_deref()).into()), self.output.as_deref())?;
        let text = Rendered::Text(report);
        if self.output.is_some() {
            return emit(&text, None);
        }
        terminal::say(String::from_utf8_lossy(&text.to_bytes()).trim_end());
        Ok(Outcome::Done)
    }
}
