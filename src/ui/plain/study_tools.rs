//! A study's analysis and drill in plain mode.

use std::io::{self, Write};
use std::time::Duration;

use super::study::PlainStudy;
use crate::ai::{Limits, Stop};
use crate::app::analysis::{Ranking, outside_opinion};
use crate::app::study::{Command, DrillState, RepertoireDrill, Study};
use crate::engine::{Game, Side};
use crate::referee::player::Player;
use crate::ui::actions::study::StudyCommand;
use crate::ui::text::{self, safe, say};

/// How long `best` and an outside engine search.
const ANALYSIS_TIME: Duration = Duration::from_secs(1);

impl<W: Write> PlainStudy<W> {
    /// Prints the moves that the analysis finds in a short search, and the outside engine's.
    pub(super) fn analyse(&mut self, game: &Game) -> io::Result<()> {
        let (lang, limits) = (
            self.console.lang,
            Limits { time: Some(ANALYSIS_TIME), ..self.options.coach_limits() },
        );
        let Some(side) = game.to_move() else {
            return self.console.print(lang.get("game.illegal.over"));
        };
        let (mut ranking, mut errors) = (Ranking::default(), Vec::new());
        self.analyst.rank(game, &self.request, &limits, &Stop::default(), &mut |newer, error| {
            ranking = newer;
            errors.extend(error);
        });
        errors.into_iter().try_for_each(|error| self.console.report(Some(error)))?;
        if self.request.keep_even {
            self.console.print(say!(lang.plain(), "study.analysis.even", side = side))?;
        }
        if !self.request.excluded.is_empty() {
            let moves = &self.request.excluded[..];
            self.console.print(say!(lang.plain(), "study.analysis.without", moves = moves))?;
        }
        let lines = Vec::from_iter(ranking.best().iter().map(|it| it.line.clone()));
        self.console.print(match &lines[..] {
            [] => say!(lang, "study.analysis.all_excluded"),
            [best] if self.request.count == 1 => text::command::best(lang, best, side),
            _ => text::command::best_lines(lang, &lines, side),
        })?;
        if self.engine.is_empty() {
            return Ok(());
        }
        let name = Player::Engine(self.engine.clone()).name();
        match outside_opinion(&self.engine, game, &limits) {
            Ok(it) => self.console.print(format!(
                "{}: {}",
                safe(&name),
                text::study::opinion(lang.plain(), &it)
            )),
            Err(why) => {
                self.engine.clear();
                self.console.print(text::engine::failure(lang, &name, &why))
            }
        }
    }

    /// Drills the study until every line is done, or the person ends it.
    pub(super) fn drill(&mut self, study: &mut Study, side: Option<Side>) -> io::Result<()> {
        let (lang, wording) = (self.console.lang, self.console.lang.plain());
        let mut drill = match RepertoireDrill::start(study, side, &self.store) {
            Ok(drill) => drill,
            Err(why) => return self.refuse(why),
        };
        self.console.print(lang.get("study.drill.plain"))?;
        loop {
            if !matches!(drill.state, DrillState::Missed(_)) {
                self.console.print(self.board_and_last_move(study).join("\n"))?;
            }
            self.console.print(text::study::drill(wording, &drill))?;
            self.console.report(drill.take_error())?;
            if drill.state == DrillState::RoundDone {
                return Ok(());
            } else if drill.is_between_lines() {
                drill.next_line(study);
                continue;
            }
            let turn = match self.next_command(study.game(), false)? {
                Some(StudyCommand::Do(Command::Play(turns))) => turns.first().copied(),
                Some(StudyCommand::Analyse) => None,
                Some(StudyCommand::Quit) => return self.show(study),
                Some(_) => {
                    self.console.print(lang.get("study.drill.plain"))?;
                    continue;
                }
                None => return Ok(()),
            };
            drill.answer(study, turn).or_else(|why| self.refuse(why))?;
        }
    }
}
