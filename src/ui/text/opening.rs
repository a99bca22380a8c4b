//! The words for openings: their names, who must do what, what has been done, and the coach's view.

use super::{Lang, game, review, say, series};
use crate::app::Session;
use crate::coach::{JudgedChoice, OpeningHint};
use crate::engine::opening::{
    Choice, MOST_DECLARED, NamedOpening, Opening, OpeningAction, OpeningError, OpeningRule, Start,
    Taken, Task,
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

/// All of its steps, for the help.
pub fn explanation(lang: Lang, rule: OpeningRule) -> &'static str {
    lang.get(match rule {
        OpeningRule::Swap2 => "opening.help.swap2",
        OpeningRule::Soosyrv8 => "opening.help.soosyrv8",
        OpeningRule::Taraguchi10 => "opening.help.taraguchi10",
    })
}

/// `D4 Kagetsu`.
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

/// `Swap2: h8 i9 h9 swap`.
pub fn steps(lang: Lang, opening: &Opening) -> String {
    say!(
        lang,
        "opening.steps",
        rule = rule(lang, opening.rule()),
        steps = list::join(opening.deeds())
    )
}

/// Why a game on this board cannot begin so.
pub fn misfit(lang: Lang, wanted: Start, rules: Rules) -> String {
    let key = match wanted {
        Start::Rule(OpeningRule::Swap2) => "opening.misfit.swap2",
        Start::Rule(_) => "opening.misfit.centred",
        Start::Named(_) => "opening.misfit.named",
    };
    say!(lang, key, name = start(lang, wanted), board = game::board(lang, rules))
}

/// A participant, at the start of a sentence.
fn who(lang: Lang, session: &Session, seat: Seat) -> String {
    let contest = session.contest();
    if contest.person() == Some(seat) && contest.player(seat).own_name().is_none() {
        return say!(lang, "opening.you");
    }
    let fallback = || game::player(lang, contest.player(seat));
    series::participant(lang, &session.series(), seat).unwrap_or_else(fallback)
}

fn subject(lang: Lang, session: &Session, seat: Seat) -> String {
    before_a_verb(lang, who(lang, session, seat))
}

/// Chinese has no spaces, except after a name in Latin letters.
pub(super) fn before_a_verb(lang: Lang, who: String) -> String {
    if lang.writes_chinese_characters() && who.ends_with(|it: char| it.is_ascii()) {
        who + " "
    } else {
        who
    }
}

/// `Black (X): Ada`, and the same for White.
pub fn holders(lang: Lang, session: &Session) -> [String; 2] {
    Side::BOTH.map(|side| {
        let who = who(lang, session, session.contest().seat(side));
        say!(lang, "opening.holder", colour = game::colour_and_letter(lang, side), who = who)
    })
}

/// The letter of the offer with this index.
pub fn letter(index: usize) -> char {
    char::from(b'A' + index as u8)
}

/// `A=h10 B=j8`, which no line break parts.
fn offers(offers: &[Point]) -> String {
    let lettered = offers.iter().enumerate().map(|(index, it)| format!("{}={it}", letter(index)));
    Vec::from_iter(lettered).join(" ")
}

/// Who must do what now.
pub fn instruction(lang: Lang, session: &Session) -> Option<String> {
    let (contest, opening) = (session.contest(), session.contest().opening_under_way()?);
    let (who, count) = (subject(lang, session, contest.on_move()?), opening.asked());
    Some(match opening.task()? {
        Task::Place(square) => say!(
            lang,
            "opening.must.place",
            who = who,
            number = opening.stones() + 1,
            colour = game::colour(lang, opening.game().to_move()?),
            area = area(lang, square)
        ),
        Task::Choose(_) if count > 0 => {
            say!(lang, "opening.must.choose_offering", who = who, count = count)
        }
        Task::Choose(_) => say!(lang, "opening.must.choose", who = who),
        Task::Declare => say!(lang, "opening.must.declare", who = who, most = MOST_DECLARED),
        Task::Offer => {
            say!(
                lang,
                "opening.must.offer",
                who = who,
                number = opening.offers().len() + 1,
                of = count
            )
        }
        Task::Keep => say!(lang, "opening.must.keep", who = who, offers = offers(opening.offers())),
    })
}

fn area(lang: Lang, square: Option<usize>) -> String {
    match square {
        None => say!(lang, "opening.area.anywhere"),
        Some(1) => say!(lang, "opening.area.centre"),
        Some(side) => say!(lang, "opening.area.square", side = side),
    }
}

/// What a newcomer should bear in mind at this step.
pub fn tip(lang: Lang, opening: &Opening) -> Option<String> {
    Some(match opening.task()? {
        Task::Place(Some(1)) | Task::Choose(_) => return None,
        Task::Place(_) => {
            say!(lang, "opening.tip.place", last = opening.stones() + opening.stones_due())
        }
        Task::Declare => say!(lang, "opening.tip.declare"),
        Task::Offer => say!(lang, "opening.tip.offer"),
        Task::Keep => say!(lang, "opening.tip.keep"),
    })
}

fn colour_after(choice: Choice, held: Side) -> Side {
    if choice == Choice::Swap { held.opponent() } else { held }
}

/// A button's label, for the holder of a colour.
pub fn choice(lang: Lang, choice: Choice, held: Side) -> String {
    let key = match choice {
        Choice::Swap => "opening.choice.swap",
        Choice::Stay => "opening.choice.stay",
        Choice::Add => "opening.choice.add",
        Choice::Offer => "opening.choice.offer",
    };
    say!(lang, key, colour = game::colour(lang, colour_after(choice, held)))
}

/// What a step did, unless it only placed a stone.
pub fn recap(lang: Lang, session: &Session, taken: Taken) -> Option<String> {
    let contest = session.contest();
    let who = subject(lang, session, contest.seat(contest.opening()?.colour_of(taken)));
    Some(match (taken.task, taken.deed) {
        (_, OpeningAction::Choose(choice)) => {
            let key = match choice {
                Choice::Swap => "opening.did.swap",
                Choice::Stay => "opening.did.stay",
                Choice::Add => "opening.did.add",
                Choice::Offer => "opening.did.offer_ten",
            };
            say!(
                lang,
                key,
                who = who,
                colour = game::colour(lang, colour_after(choice, taken.held))
            )
        }
        (_, OpeningAction::Declare(count)) => {
            say!(lang, "opening.did.declare", who = who, count = count)
        }
        (Task::Offer, point) => say!(lang, "opening.did.offer", who = who, point = point),
        (Task::Keep, point) => say!(lang, "opening.did.keep", who = who, point = point),
        _ => return None,
    })
}

pub fn objection(lang: Lang, why: OpeningError) -> String {
    match why {
        OpeningError::Illegal(why) => game::illegal(lang, why),
        OpeningError::Outside(point, side) => {
            say!(lang, "opening.refused.outside", point = point, area = area(lang, Some(side)))
        }
        OpeningError::SameShape(point, twin) if point == twin => {
            say!(lang, "opening.refused.offered", point = point)
        }
        OpeningError::SameShape(point, twin) => {
            say!(lang, "opening.refused.same_shape", point = point, twin = twin)
        }
        OpeningError::NotOffered(point) => say!(lang, "opening.refused.not_offered", point = point),
        OpeningError::NotDue(Task::Place(_)) => say!(lang, "opening.refused.place"),
        OpeningError::NotDue(task @ Task::Choose(_)) => {
            let words = Vec::from_iter(task.choices().map(Choice::name)).join(" / ");
            say!(lang, "opening.refused.choose", words = words)
        }
        OpeningError::NotDue(Task::Declare) => {
            say!(lang, "opening.refused.declare", most = MOST_DECLARED)
        }
        OpeningError::NotDue(Task::Offer) => say!(lang, "opening.refused.offer"),
        OpeningError::NotDue(Task::Keep) => say!(lang, "opening.refused.keep"),
        OpeningError::Over => say!(lang, "opening.refused.over"),
    }
}

fn percent(chance: f32) -> String {
    format!("{:.0}%", 100.0 * chance)
}

pub fn hint(lang: Lang, &OpeningHint { task, deed, held, lead }: &OpeningHint) -> String {
    match (task, deed) {
        (_, OpeningAction::Choose(Choice::Offer | Choice::Add)) => {
            say!(lang, "opening.hint.offer_ten")
        }
        (_, OpeningAction::Choose(choice)) => {
            let (colour, word) = (game::colour(lang, colour_after(choice, held)), choice.name());
            match lead.map(percent) {
                Some(it) => {
                    say!(lang, "opening.hint.better", colour = colour, word = word, chance = it)
                }
                None => say!(lang, "opening.hint.even", colour = colour, word = word),
            }
        }
        (_, OpeningAction::Declare(count)) => say!(lang, "opening.hint.declare", count = count),
        (Task::Offer, point) => say!(lang, "opening.hint.offer", point = point),
        (Task::Keep, point) => say!(lang, "opening.hint.keep", point = point),
        (_, point) => say!(lang, "opening.hint.place", point = point),
    }
}

/// "Mistake: taking White after move 3 (31%). Better: taking Black (69%)."
pub fn judgement(lang: Lang, judged: &JudgedChoice) -> String {
    let doing = |deed| match deed {
        OpeningAction::Choose(Choice::Add) => say!(lang, "opening.doing.add"),
        OpeningAction::Choose(Choice::Offer) => say!(lang, "opening.doing.offer_ten"),
        OpeningAction::Choose(choice) => {
            let colour = game::colour(lang, colour_after(choice, judged.taken.held));
            say!(lang, "opening.doing.take", colour = colour)
        }
        point => say!(lang, "opening.doing.keep", point = point),
    };
    let verdict = say!(
        lang,
        "opening.review.verdict",
        verdict = review::verdict(lang, judged.verdict),
        side = judged.side,
        doing = doing(judged.taken.deed),
        number = judged.stones,
        chance = percent(judged.chance)
    );
    let better = judged.better.map(|(deed, chance)| {
        say!(lang, "opening.review.better", doing = doing(deed), chance = percent(chance))
    });
    verdict + &better.unwrap_or_default()
}
