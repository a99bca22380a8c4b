//! The rows of the list of opponents: the ladder of levels, the people, and other computers.

use crate::ai::Level;
use crate::referee::player::Player;
use crate::store::Settings;
use crate::ui::actions::Action;
use crate::ui::text::levels::{self, BANDS};
use crate::ui::text::{self, Wording, safe};
use crate::ui::tui::setup::Setup;

#[derive(Clone, PartialEq, Eq)]
pub enum Choice {
    Play(Player),
    Do(Action),
}

pub struct Row {
    /// The heading of the group of rows that starts with this one.
    pub heading: Option<&'static str>,
    /// The letter that picks the row.
    pub key: Option<char>,
    pub name: String,
    pub about: String,
    /// The row's one choice, or each level of a band.
    pub choices: Vec<Choice>,
    /// Whether the row is a band of the ladder, which shows the numbers of its levels.
    pub is_band: bool,
}

impl Row {
    fn new(key: Option<char>, name: impl Into<String>, about: &str, choice: Choice) -> Row {
        let (name, about) = (name.into(), about.to_owned());
        Row { heading: None, key, name, about, choices: vec![choice], is_band: false }
    }

    fn of_player(wording: Wording, key: Option<char>, player: Player) -> Row {
        let about = match &player {
            Player::Auto => wording.lang.get("game.style.auto"),
            Player::Level(level) => levels::style(wording.lang, *level),
            Player::Engine(command) => &safe(command),
            Player::Human(_) | Player::Friend(_) => wording.lang.get("menu.opponents.known_person"),
        };
        Row::new(key, text::game::player(wording, &player), about, Choice::Play(player.clone()))
    }

    fn of_action(wording: Wording, key: char, action: Action) -> Row {
        let about = action.about(wording.lang).unwrap_or_default();
        Row::new(Some(key), action.title(wording.lang), about, Choice::Do(action))
    }
}

pub fn rows(wording: Wording, setup: &Setup, settings: &Settings) -> Vec<Row> {
    let groups = [
        ("menu.opponents.computer", ladder(wording)),
        ("menu.opponents.people", people(wording, setup, settings)),
        ("menu.opponents.others", other_computers(wording, setup, settings)),
    ];
    let titled = |(heading, mut rows): (&'static str, Vec<Row>)| {
        rows[0].heading = Some(wording.lang.get(heading));
        rows
    };
    groups.into_iter().flat_map(titled).collect()
}

fn ladder(wording: Wording) -> Vec<Row> {
    let level = |number| Choice::Play(Player::Level(Level::numbered(number)));
    let bands = BANDS.iter().map(|band| Row {
        heading: None,
        key: None,
        name: wording.lang.get(band.name).to_owned(),
        about: wording.lang.get(band.about).to_owned(),
        choices: band.numbers.clone().map(level).collect(),
        is_band: true,
    });
    [Row::of_player(wording, Some('a'), Player::Auto)].into_iter().chain(bands).collect()
}

fn people(wording: Wording, setup: &Setup, settings: &Settings) -> Vec<Row> {
    let mut rows = vec![
        Row::of_action(wording, 'm', Action::PlayFriend),
        Row::of_action(wording, 'p', Action::TwoPlayers),
        Row::of_action(wording, 'i', Action::Host),
        Row::of_action(wording, 'f', Action::Join),
        Row::of_action(wording, 'n', Action::NamePlayers),
    ];
    // Nobody plays against themselves.
    let known = settings.names.iter().map(|name| Player::named(name));
    rows.extend(known.filter(|it| it != setup.yours()).map(|it| Row::of_player(wording, None, it)));
    rows
}

/// Returns the two simple computers, the outside engines, and a named level if a flag chose one.
fn other_computers(wording: Wording, setup: &Setup, settings: &Settings) -> Vec<Row> {
    let mut players = vec![Player::Level(Level::Random), Player::Level(Level::Easy)];
    let engines = settings.engines.iter().cloned().map(Player::Engine);
    for player in engines.chain([setup.opponent().clone()]) {
        let is_on_ladder =
            matches!(player, Player::Auto | Player::Level(Level::Numbered(_) | Level::Master));
        if player.is_computer() && !is_on_ladder && !players.contains(&player) {
            players.push(player);
        }
    }
    let mut keys = ['r', 'w'].into_iter();
    players.into_iter().map(|player| Row::of_player(wording, keys.next(), player)).collect()
}
