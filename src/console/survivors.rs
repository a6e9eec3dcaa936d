//! The bookkeeping of Zombie Survivor.

use super::{
    AtTerminal, Chance, Console, Problem, Reply, Setup,
    style::{self, paint},
    words::{after, counted, cuts, listed, listed_with_and, not_a_command, timestamp},
};
use crate::survivors::{Event, Game, Refusal, Skill, Survivor};

const HELP: &str = "\
Keep the books for a band of survivors. Kills earn levels and skills, a wound
costs room for equipment, and the second wound kills.
  add survivor NAME    join the band (or: add player NAME)
  equip NAME ITEM      pick something up
  discard NAME ITEM    leave it behind
  kill NAME [COUNT]    kill one zombie, or COUNT of them
  choose NAME SKILL    take a skill that is on offer
  wound NAME           take a wound
  status [NAME]        show one survivor, or all
  history              tell the story so far";

#[derive(Debug, clap::Args)]
pub struct Flags {}

impl Setup for Flags {
    type Game = Survivors;
    const TITLE: &str = "Zombie Survivor";
    const HELP: &str = HELP;

    fn open(&self, chance: &mut dyn Chance) -> Result<Survivors, Problem> {
        Ok(Survivors { game: Game::start(chance.now()) })
    }

    fn command(&self) -> String {
        "rulebook survivors".to_owned()
    }
}

#[derive(Debug)]
pub struct Survivors {
    pub game: Game,
}

impl Console for Survivors {
    fn reply(&mut self, line: &str, _: &mut dyn Chance) -> Result<Reply, Problem> {
        let lines = if let Some(name) = after(line, "add survivor") {
            self.game.add(name)?.iter().map(tell).collect()
        } else if line.eq_ignore_ascii_case("status") {
            let level = if self.game.has_ended() {
                "The game has ended".to_owned()
            } else {
                format!("The game level is {}", self.game.level())
            };
            self.game.survivors().iter().flat_map(status).chain([level]).collect()
        } else if let Some(name) = after(line, "status") {
            status(self.game.survivor(name)?)
        } else if line.eq_ignore_ascii_case("history") {
            self.game.history().iter().map(tell).collect()
        } else {
            let actions = ["wound", "equip", "discard", "kill", "choose"];
            let action = actions.into_iter().find_map(|verb| Some((verb, after(line, verb)?)));
            let (verb, rest) =
                action.ok_or_else(|| not_a_command("add survivor NAME, kill NAME, wound NAME, status"))?;
            self.act(verb, rest)?
        };
        Ok(Reply::new(lines.join("\n")))
    }

    fn spell_out(&self, line: &str, _: &mut dyn Chance) -> Option<Vec<String>> {
        after(line, "add player").map(|name| vec![format!("add survivor {name}").trim_end().to_owned()])
    }
}

impl AtTerminal for Survivors {
    fn is_over(&self) -> bool {
        self.game.has_ended()
    }
}

impl Survivors {
    fn act(&mut self, verb: &str, text: &str) -> Result<Vec<String>, Problem> {
        let (name, rest) = self.read_name(verb, text)?;
        let mut lines = Vec::new();
        let events = match verb {
            "equip" => self.game.equip(&name, rest)?,
            "discard" => self.game.discard(&name, rest)?,
            "choose" => {
                let skill = rest.parse().map_err(|_| format!("The skills are {}", listed_with_and(Skill::ALL)))?;
                self.game.choose(&name, skill)?
            }
            "kill" => {
                let zombies = if rest.is_empty() { 1 } else { rest.parse().map_err(|_| Refusal::KillCount)? };
                let events = self.game.kill(&name, zombies)?;
                let xp = self.game.survivor(&name)?.xp();
                lines.push(format!("{name} kills {} and has {xp} XP", counted(zombies, "zombie")));
                events
            }
            _ => self.game.wound(&name)?,
        };
        lines.extend(events.iter().map(tell));
        if lines.is_empty() {
            lines.push(format!("{name} is already dead"));
        }
        lines.extend(decisions(self.game.survivor(&name)?));
        Ok(lines)
    }

    /// The longest known name that the text starts with and the verb can use, and what follows it.
    fn read_name<'a>(&self, verb: &str, text: &'a str) -> Result<(String, &'a str), Problem> {
        let fits = |rest: &str| match verb {
            "wound" => rest.is_empty(),
            "equip" | "discard" => !rest.is_empty(),
            _ => true,
        };
        let mut named = cuts(text).filter(|(_, rest)| fits(rest));
        if let Some(found) =
            named.find_map(|(name, rest)| Some((self.game.survivor(name).ok()?.name().to_owned(), rest)))
        {
            return Ok(found);
        }
        Err(match (self.game.survivor(text), text.split(' ').next()) {
            _ if text.is_empty() => format!("Name a survivor: {verb} NAME").into(),
            (Ok(survivor), _) => format!("Name the item too, for example: {verb} {} Bat", survivor.name()).into(),
            (_, Some(first)) if verb != "wound" => Refusal::UnknownSurvivor(first.to_owned()).into(),
            (Err(unknown), _) => unknown.into(),
        })
    }
}

fn tell(event: &Event) -> String {
    match event {
        Event::GameStarted(at) => format!("{event} at {} UTC", timestamp(*at)),
        Event::Wounded(_) | Event::Died(_) | Event::GameEnded => paint(style::BAD, event),
        Event::LevelledUp(..) | Event::SkillGained(..) => paint(style::GOOD, event),
        _ => event.to_string(),
    }
}

fn status(survivor: &Survivor) -> Vec<String> {
    let summary = format!(
        "{}: {}, {}, {} XP, {}, {}, carries {} of {}",
        paint(style::TITLE, survivor.name()),
        if survivor.is_alive() { "alive" } else { "dead" },
        counted(survivor.wounds(), "wound"),
        survivor.xp(),
        survivor.level(),
        counted(survivor.actions(), "action"),
        survivor.items().len(),
        survivor.capacity(),
    );
    let lists = [
        ("in hand", listed(survivor.in_hand())),
        ("in reserve", listed(survivor.in_reserve())),
        ("skills", listed(survivor.skills())),
    ];
    let details = lists.into_iter().filter(|(_, list)| !list.is_empty()).map(|(what, list)| format!("{what}: {list}"));
    [summary].into_iter().chain(details.chain(decisions(survivor)).map(|line| format!("  {line}"))).collect()
}

/// What the survivor's player has yet to decide.
fn decisions(survivor: &Survivor) -> impl Iterator<Item = String> {
    let (name, offer) = (survivor.name().to_owned(), survivor.skills_on_offer());
    let discard = (survivor.must_discard() > 0).then(|| Refusal::MustDiscard(name.clone()));
    let choose = (!offer.is_empty()).then_some(Refusal::NotOnOffer(name, offer));
    discard.into_iter().chain(choose).map(|decision| paint(style::REFUSAL, decision))
}
