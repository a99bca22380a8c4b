//! The embedded locale files. Each is parsed when first needed, so start-up pays for few of them.

use std::collections::HashMap;
use std::sync::OnceLock;

use super::Lang;

pub struct Topic {
    pub name: &'static str,
    sources: [&'static str; 2],
    parsed: [OnceLock<HashMap<String, String>>; 2],
}

macro_rules! topics {
    ($($name:literal),* $(,)?) => {
        pub static TOPICS: [Topic; [$($name),*].len()] = [$(Topic {
            name: $name,
            sources: [
                include_str!(concat!("../../assets/locales/en/", $name, ".toml")),
                include_str!(concat!("../../assets/locales/zh/", $name, ".toml")),
            ],
            parsed: [OnceLock::new(), OnceLock::new()],
        }),*];
    };
}

topics!["bench", "coach", "command", "engine", "game", "help", "plain", "record", "screen"];

impl Topic {
    /// The topic's sentences by their whole keys. A test makes sure that every file parses.
    pub fn sentences(&self, lang: Lang) -> &HashMap<String, String> {
        self.parsed[lang as usize].get_or_init(|| {
            let mut sentences = HashMap::new();
            if let Ok(table) = self.parse(lang) {
                flatten(self.name, table, &mut sentences);
            }
            sentences
        })
    }

    pub fn parse(&self, lang: Lang) -> Result<toml::Table, toml::de::Error> {
        self.sources[lang as usize].parse()
    }
}

pub fn find(lang: Lang, key: &str) -> Option<&'static str> {
    let (name, _) = key.split_once('.')?;
    let topic = TOPICS.iter().find(|topic| topic.name == name)?;
    topic.sentences(lang).get(key).map(String::as_str)
}

fn flatten(prefix: &str, table: toml::Table, sentences: &mut HashMap<String, String>) {
    for (name, value) in table {
        let key = format!("{prefix}.{name}");
        match value {
            toml::Value::Table(table) => flatten(&key, table, sentences),
            toml::Value::String(sentence) => drop(sentences.insert(key, sentence)),
            _ => {}
        }
    }
}
