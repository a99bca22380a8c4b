//! The wording of the reminders, packed into at most two lines of a given width.

use unicode_width::UnicodeWidthStr;

use super::{Lang, game, say};
use crate::app::Reminder;

const MAX_LINES: usize = 2;

/// One line of reminders.
#[derive(Clone, Debug, PartialEq)]
pub struct PackedLine<'a> {
    /// The line's first reminder, which is the one that the line leads to.
    pub subject: &'a Reminder,
    pub text: String,
    /// Whether the line leaves room for a key after its text.
    pub has_room_for_key: bool,
}

/// Packs `reminders`, the most important first, into lines of at most `width` columns. A key takes
/// `key_width` columns with its gap.
///
/// Reminders about puzzles share a line only if there are too few lines for them. A reminder that
/// does not fit is left out, and is never cut short.
pub fn lines(
    lang: Lang,
    reminders: &[Reminder],
    width: usize,
    key_width: usize,
) -> Vec<PackedLine<'_>> {
    let (mut lines, mut waiting) = (Vec::new(), Vec::from_iter(reminders));
    while lines.len() < MAX_LINES && !waiting.is_empty() {
        let subject = waiting.remove(0);
        let lines_after = MAX_LINES - lines.len() - 1;
        // The last reminders get the remaining lines, so only those before them try to share.
        let mut surplus = waiting.len().saturating_sub(lines_after);
        let mut wordings = wordings(lang, subject);
        wordings.retain(|text| text.width() <= width);
        waiting.retain(|next| {
            let shares_line = subject.is_about_puzzles() && surplus > 0;
            surplus = surplus.saturating_sub(1);
            let Some(second) = wording_after(lang, next).filter(|_| shares_line) else {
                return true;
            };
            let join =
                |first: &String| say!(lang, "reminder.joined", first = first, second = second);
            let joined = Vec::from_iter(wordings.iter().map(join).filter(|it| it.width() <= width));
            let still_waits = joined.is_empty();
            if !still_waits {
                wordings = joined;
            }
            still_waits
        });
        let with_key = wordings.iter().find(|text| text.width() + key_width <= width);
        if let Some(text) = with_key.or(wordings.first()).cloned() {
            lines.push(PackedLine { subject, text, has_room_for_key: with_key.is_some() });
        }
    }
    lines
}

/// Returns the lines for plain mode, each with the shell command that leads to its subject.
pub fn with_commands(lang: Lang, reminders: &[Reminder]) -> Vec<String> {
    let with_command = |PackedLine { subject, text, .. }| {
        let command = match subject {
            Reminder::FriendsGame(game) => {
                game.invitation.as_ref().map_or("inarow host".to_owned(), ToString::to_string)
            }
            Reminder::MessageGames(_) => "inarow message --list".to_owned(),
            Reminder::DailyPuzzle => "inarow puzzle --daily".to_owned(),
            Reminder::Streak(_) | Reminder::PuzzlesDue(_) => "inarow puzzle".to_owned(),
        };
        say!(lang, "reminder.command", reminder = text, command = command)
    };
    lines(lang, reminders, usize::MAX, 0).into_iter().map(with_command).collect()
}

/// Returns the wordings with which a reminder can start a line, the clearest first.
fn wordings(lang: Lang, reminder: &Reminder) -> Vec<String> {
    match reminder {
        Reminder::FriendsGame(unfinished) => {
            let keys = ["reminder.friend.long", "reminder.friend.medium", "reminder.friend.short"];
            let name = unfinished.friend.own_name().and_then(game::shown_name);
            let named = name.iter().flat_map(|name| keys.map(|key| say!(lang, key, name = name)));
            named.chain([say!(lang, "reminder.friend.unnamed")]).collect()
        }
        Reminder::MessageGames(count) => ["reminder.message.long", "reminder.message.short"]
            .map(|key| say!(lang, key, count = count))
            .into(),
        Reminder::DailyPuzzle => vec![say!(lang, "reminder.daily")],
        Reminder::Streak(days) => ["reminder.streak.long", "reminder.streak.short"]
            .map(|key| say!(lang, key, count = days))
            .into(),
        Reminder::PuzzlesDue(count) => vec![say!(lang, "reminder.due.long", count = count)],
    }
}

/// Returns a reminder's wording after another one about puzzles, or `None` if it must start a line.
fn wording_after(lang: Lang, reminder: &Reminder) -> Option<String> {
    match reminder {
        Reminder::FriendsGame(_) | Reminder::MessageGames(_) | Reminder::DailyPuzzle => None,
        Reminder::Streak(days) => Some(say!(lang, "reminder.streak.after", count = days)),
        Reminder::PuzzlesDue(count) => Some(say!(lang, "reminder.due.after", count = count)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::FriendsGame;
    use crate::referee::player::Player;

    fn all(name: &str) -> [Reminder; 4] {
        let game = FriendsGame { friend: Player::friend(name), path: "".into(), invitation: None };
        let friend = Reminder::FriendsGame(game);
        [friend, Reminder::DailyPuzzle, Reminder::Streak(12), Reminder::PuzzlesDue(3)]
    }

    /// Returns the lines, with `*` after each that has room for a key.
    fn packed(lang: Lang, reminders: &[Reminder], width: usize) -> Vec<String> {
        let shown = |line: PackedLine| line.text + if line.has_room_for_key { "*" } else { "" };
        lines(lang, reminders, width, 3).into_iter().map(shown).collect()
    }

    #[test]
    fn the_most_important_reminders_get_the_room() {
        let all = all("Bo");
        let english = |from: usize, width| packed(Lang::En, &all[from..], width);
        assert_eq!(
            english(0, 36),
            ["Unfinished game with Bo*", "Today's puzzle, streak 12, 3 due*"]
        );
        assert_eq!(english(0, 25), ["Resume game with Bo*", "Today's puzzle, streak 12"]);
        assert_eq!(english(1, 25), ["Today's puzzle, streak 12", "3 puzzles due*"]);
        assert_eq!(english(1, 36), ["Today's puzzle, streak 12*", "3 puzzles due*"]);
        assert_eq!(english(1, 24), ["Today's puzzle*", "Puzzle streak 12, 3 due"]);
        assert_eq!(english(2, 25), ["Puzzle streak: 12 days*", "3 puzzles due*"]);
        assert_eq!(packed(Lang::Zh, &all, 25), ["与 Bo 的对局还没下完*", "每日一题，连续 12 天*"]);
    }

    #[test]
    fn a_name_is_shown_whole_and_harmless_or_not_at_all() {
        let line = |name| packed(Lang::En, &all(name)[..1], 25).remove(0);
        assert_eq!(line("Alexandrina"), "Game with Alexandrina*");
        assert_eq!(line("Alexandrina Victoria"), "Resume a friend's game*");
        assert_eq!(line(""), "Resume a friend's game*");
        assert!(!line("\x1b[2J").contains('\x1b'));
    }

    #[test]
    fn any_reminders_fit_any_width_and_the_first_is_never_lost_in_a_side_panel() {
        let all = all("五子棋高手");
        for (lang, subset) in Lang::ALL.into_iter().flat_map(|it| (1..16).map(move |n| (it, n))) {
            let chosen = (0..4).filter(|index| subset >> index & 1 == 1);
            let reminders = Vec::from_iter(chosen.map(|index| all[index].clone()));
            for width in 0..45 {
                let lines = lines(lang, &reminders, width, 3);
                let used = |it: &PackedLine| it.text.width() + 3 * usize::from(it.has_room_for_key);
                assert!(lines.len() <= 2 && lines.iter().all(|line| used(line) <= width));
                assert!(width < 25 || lines[0].subject == &reminders[0]);
                assert!(width < 25 || lines.len() == reminders.len().min(2));
            }
        }
    }

    #[test]
    fn plain_mode_names_the_commands() {
        assert_eq!(
            with_commands(Lang::En, &all("Bo")),
            [
                "Unfinished game with Bo (inarow host)",
                "Today's puzzle, streak 12, 3 due (inarow puzzle --daily)"
            ]
        );
    }
}
