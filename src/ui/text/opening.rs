//! Sentences for opening rules, their steps, and the named openings of renju.

use super::{Lang, Wording, coach, game, say, series};
use crate::app::Session;
use crate::coach::{JudgedChoice, OpeningHint};
use crate::engine::opening::{
    Choice, CompletedStep, MAX_DECLARED, NamedOpening, Opening, OpeningAction, OpeningError,
    OpeningRule, Start, Task,
};
use crate::engine::{Point, Rules, Side};
use crate::record::list;
use crate::referee::Seat;

pub fn rule(lang: Lang, rule: OpeningRule) -> &'static str {
    lang.get(match rule {
        OpeningRule::Swap2 => "opening.rule.swap2",
        OpeningRule::Soosyrv8 => "opening.rule.soosyrv8",
        OpeningRule::Taraguchi10 => "opening.rule.taraguchi10",
    })
}

/// Explains every step of an opening rule, for the help.
pub fn explanation(wording: Wording, rule: OpeningRule) -> String {
    say!(
        wording,
        match rule {
            OpeningRule::Swap2 => "opening.help.swap2",
            OpeningRule::Soosyrv8 => "opening.help.soosyrv8",
            OpeningRule::Taraguchi10 => "opening.help.taraguchi10",
        }
    )
}

/// Returns an opening's code and name, as in `D4 Kagetsu`.
pub fn named(lang: Lang, named: NamedOpening) -> String {
    format!(
        "{named} {}",
        if lang.writes_chinese_characters() { named.chinese() } else { named.japanese() }
    )
}

pub fn start(lang: Lang, start: Start) -> String {
    match start {
        Start::Rule(it) => rule(lang, it).to_owned(),
        Start::Named(it) => named(lang, it),
    }
}

/// Lists the steps taken so far, as in `Swap2: h8 i9 h9 swap`.
pub fn steps(lang: Lang, opening: &Opening) -> String {
    say!(
        lang,
        "opening.steps",
        rule = rule(lang, opening.rule()),
        steps = list::join(opening.actions())
    )
}

/// Says why a game under `rules` cannot begin with the `wanted` opening.
pub fn misfit(lang: Lang, wanted: Start, rules: Rules) -> String {
    let key = match wanted {
        Start::Rule(OpeningRule::Swap2) => "opening.misfit.swap2",
        Start::Rule(_) => "opening.misfit.centred",
        Start::Named(_) => "opening.misfit.named",
    };
    say!(lang, key, name = start(lang, wanted), board = game::board(lang, rules))
}

/// Returns what to call the player in `seat`. An unnamed person who is the only local player is
/// "You".
fn participant(wording: Wording, session: &Session, seat: Seat) -> String {
    let contest = session.contest();
    if contest.person() == Some(seat) && contest.player(seat).own_name().is_none() {
        return say!(wording, "opening.you");
    }
    let fallback = || game::player(wording, contest.player(seat));
    series::participant(wording, &session.series(), seat).unwrap_or_else(fallback)
}

fn subject(wording: Wording, session: &Session, seat: Seat) -> String {
    before_a_verb(wording.lang, participant(wording, session, seat))
}

/// Prepares a name to be the subject of a sentence. Chinese sentences have no space before the
/// verb, so one is added after a name that ends in ASCII.
pub(super) fn before_a_verb(lang: Lang, who: String) -> String {
    if lang.writes_chinese_characters() && who.ends_with(|it: char| it.is_ascii()) {
        who + " "
    } else {
        who
    }
}

/// Says who plays each colour, Black first, as in `Black: Ada`.
pub fn holders(wording: Wording, session: &Session) -> [String; 2] {
    Side::BOTH.map(|side| {
        let who = participant(wording, session, session.contest().seat(side));
        say!(wording, "opening.holder", colour = wording.colour(side), side = side, who = who)
    })
}

/// Returns the letter that labels the offered fifth move with this index.
pub fn letter(index: usize) -> char {
    char::from(b'A' + index as u8)
}

/// Lists the offered moves as `A=h10 B=j8`, so that no line break separates a letter from its
/// point.
fn offers(offers: &[Point]) -> String {
    let lettered = offers.iter().enumerate().map(|(index, it)| format!("{}={it}", letter(index)));
    Vec::from_iter(lettered).join(" ")
}

/// Says who must do what at the current step. Returns `None` outside an opening.
pub fn instruction(wording: Wording, session: &Session) -> Option<String> {
    let (contest, opening) = (session.contest(), session.contest().opening_under_way()?);
    let (who, count) = (subject(wording, session, contest.on_move()?), opening.offers_required());
    Some(match opening.task()? {
        Task::Place(square) => say!(
            wording,
            "opening.must.place",
            who = who,
            number = opening.stones() + 1,
            colour = wording.colour(opening.game().to_move()?),
            area = area(wording.lang, square)
        ),
        Task::Choose(_) if count > 0 => {
            say!(wording, "opening.must.choose_offering", who = who, count = count)
        }
        Task::Choose(_) => say!(wording, "opening.must.choose", who = who),
        Task::Declare => say!(wording, "opening.must.declare", who = who, most = MAX_DECLARED),
        Task::Offer => {
            say!(
                wording,
                "opening.must.offer",
                who = who,
                number = opening.offers().len() + 1,
                of = count
            )
        }
        Task::Keep => {
            say!(wording, "opening.must.keep", who = who, offers = offers(opening.offers()))
        }
    })
}

/// Describes where a stone may go, given the side length of the central square that it must be in,
/// if any.
fn area(lang: Lang, square: Option<usize>) -> String {
    match square {
        None => say!(lang, "opening.area.anywhere"),
        Some(1) => say!(lang, "opening.area.centre"),
        Some(side) => say!(lang, "opening.area.square", side = side),
    }
}

/// Returns advice for a newcomer at the current step, if the step has any.
pub fn tip(wording: Wording, opening: &Opening) -> Option<String> {
    Some(match opening.task()? {
        Task::Place(Some(1)) | Task::Choose(_) => return None,
        Task::Place(_) => {
            say!(wording, "opening.tip.place", last = opening.stones() + opening.stones_due())
        }
        Task::Declare => say!(wording, "opening.tip.declare"),
        Task::Offer => say!(wording, "opening.tip.offer"),
        Task::Keep => say!(wording, "opening.tip.keep"),
    })
}

fn colour_after(choice: Choice, held: Side) -> Side {
    if choice == Choice::Swap { held.opponent() } else { held }
}

/// Returns the label of a choice's button, for a player whose colour before the choice is `held`.
pub fn choice(wording: Wording, choice: Choice, held: Side) -> String {
    let key = match choice {
        Choice::Swap => "opening.choice.swap",
        Choice::Stay => "opening.choice.stay",
        Choice::Add => "opening.choice.add",
        Choice::Offer => "opening.choice.offer",
    };
    say!(wording, key, colour = wording.colour(colour_after(choice, held)))
}

/// Reports a step that was taken. Returns `None` if the step only placed a stone.
pub fn recap(wording: Wording, session: &Session, taken: CompletedStep) -> Option<String> {
    let contest = session.contest();
    let who = subject(wording, session, contest.seat(contest.opening()?.colour_of(taken)));
    Some(match (taken.task, taken.action) {
        (_, OpeningAction::Choose(choice)) => {
            let key = match choice {
                Choice::Swap => "opening.did.swap",
                Choice::Stay => "opening.did.stay",
                Choice::Add => "opening.did.add",
                Choice::Offer => "opening.did.offer_ten",
            };
            say!(wording, key, who = who, colour = wording.colour(colour_after(choice, taken.held)))
        }
        (_, OpeningAction::Declare(count)) => {
            say!(wording, "opening.did.declare", who = who, count = count)
        }
        (Task::Offer, point) => say!(wording, "opening.did.offer", who = who, point = point),
        (Task::Keep, point) => say!(wording, "opening.did.keep", who = who, point = point),
        _ => return None,
    })
}

/// Says why a step of an opening was refused.
pub fn error(wording: Wording, why: OpeningError) -> String {
    match why {
        OpeningError::Illegal(why) => game::illegal(wording, why),
        OpeningError::OutsideSquare(point, side) => {
            say!(
                wording,
                "opening.refused.outside",
                point = point,
                area = area(wording.lang, Some(side))
            )
        }
        OpeningError::SameShape(point, twin) if point == twin => {
            say!(wording, "opening.refused.offered", point = point)
        }
        OpeningError::SameShape(point, twin) => {
            say!(wording, "opening.refused.same_shape", point = point, twin = twin)
        }
        OpeningError::NotOffered(point) => {
            say!(wording, "opening.refused.not_offered", point = point)
        }
        OpeningError::WrongAction(Task::Place(_)) => say!(wording, "opening.refused.place"),
        OpeningError::WrongAction(task @ Task::Choose(_)) => {
            let words = Vec::from_iter(task.choices().map(Choice::name)).join(" / ");
            say!(wording, "opening.refused.choose", words = words)
        }
        OpeningError::WrongAction(Task::Declare) => {
            say!(wording, "opening.refused.declare", most = MAX_DECLARED)
        }
        OpeningError::WrongAction(Task::Offer) => say!(wording, "opening.refused.offer"),
        OpeningError::WrongAction(Task::Keep) => say!(wording, "opening.refused.keep"),
        OpeningError::Over => say!(wording, "opening.refused.over"),
    }
}

fn percent(chance: f32) -> String {
    format!("{:.0}%", 100.0 * chance)
}

pub fn hint(wording: Wording, hint: &OpeningHint) -> String {
    let &OpeningHint { held, lead, .. } = hint;
    match (hint.task, hint.action) {
        (_, OpeningAction::Choose(Choice::Offer | Choice::Add)) => {
            say!(wording, "opening.hint.offer_ten")
        }
        (_, OpeningAction::Choose(choice)) => {
            let (colour, word) = (wording.colour(colour_after(choice, held)), choice.name());
            match lead.map(percent) {
                Some(it) => {
                    say!(wording, "opening.hint.better", colour = colour, word = word, chance = it)
                }
                None => say!(wording, "opening.hint.even", colour = colour, word = word),
            }
        }
        (_, OpeningAction::Declare(count)) => say!(wording, "opening.hint.declare", count = count),
        (Task::Offer, point) => say!(wording, "opening.hint.offer", point = point),
        (Task::Keep, point) => say!(wording, "opening.hint.keep", point = point),
        (_, point) => say!(wording, "opening.hint.place", point = point),
    }
}

/// Describes a reviewed choice, as in "Mistake: taking White after move 3 (31%). Better: taking
/// Black (69%)."
pub fn judgement(wording: Wording, judged: &JudgedChoice) -> String {
    let doing = |action| match action {
        OpeningAction::Choose(Choice::Add) => say!(wording, "opening.doing.add"),
        OpeningAction::Choose(Choice::Offer) => say!(wording, "opening.doing.offer_ten"),
        OpeningAction::Choose(choice) => {
            let colour = wording.colour(colour_after(choice, judged.taken.held));
            say!(wording, "opening.doing.take", colour = colour)
        }
        point => say!(wording, "opening.doing.keep", point = point),
    };
    let verdict = say!(
        wording,
        "opening.review.verdict",
        verdict = coach::verdict(wording.lang, judged.verdict),
        side = judged.side,
        doing = doing(judged.taken.action),
        number = judged.stones,
        chance = percent(judged.chance)
    );
    let better = judged.better.map(|(action, chance)| {
        say!(wording, "opening.review.better", doing = doing(action), chance = percent(chance))
    });
    verdict + &better.unwrap_or_default()
}
