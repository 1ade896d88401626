//! Names: matching those in the options, and guessing from those in the file.

use std::collections::BTreeSet;

use crate::error::{Error, ErrorKind, Result, listed};
use crate::options::Meaning;

const SOLID: &[&str] = &["collision", "collider", "collide", "collidable", "solid", "wall", "obstacle"];
const ONE_WAY: &[&str] = &["oneway", "semisolid", "jumpthrough", "jumpthru"];
const TRIGGER: &[&str] = &["ladder", "water", "lava", "rope", "vine", "spike", "hazard", "trigger"];
/// "Wall shadows" are pictures, whatever else they are called.
const SCENERY: &[&str] =
    &["none", "empty", "air", "back", "background", "bg", "shadow", "deco", "decor", "decoration"];
/// Each denies the next word alone: "No collision" is not solid, but "No entry" and "No-climb wall" may be.
const DENIALS: &[&str] = &["no", "non", "not"];
/// What else may be denied to say that a thing is not solid.
const BLOCKING: &[&str] = &["block", "blocking", "clip", "colliding"];

/// A name in lower case, without spaces or punctuation: `One_Way` and `oneWay` are both `oneway`.
pub fn plain(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// What a layer or an IntGrid value seems to be, going by the words of its name.
pub fn guess(name: &str) -> Option<Meaning> {
    affirmed(name).map_or(Some(Meaning::Nothing), |words| meaning_of(&words))
}

/// How a Tiled layer collides, if its name says that it does. "Water" is only a picture, but "Water collision"
/// is in the way.
pub fn guess_layer(name: &str) -> Option<Meaning> {
    let words = affirmed(name)?;
    match meaning_of(&words)? {
        Meaning::Trigger => words.iter().any(|word| is_in(SOLID, word)).then_some(Meaning::Solid),
        Meaning::Nothing => words.iter().any(|word| word.starts_with("colli")).then_some(Meaning::Solid),
        meaning => Some(meaning),
    }
}

fn meaning_of(words: &[String]) -> Option<Meaning> {
    let has = |list: &[&str]| words.iter().any(|word| is_in(list, word));
    let whole = words.concat();
    if has(SCENERY) {
        Some(Meaning::Nothing)
    } else if ONE_WAY.iter().any(|word| whole.contains(word)) {
        Some(Meaning::OneWay)
    } else if has(TRIGGER) {
        Some(Meaning::Trigger)
    } else {
        (has(SOLID) || is_in(SOLID, &whole)).then_some(Meaning::Solid)
    }
}

fn is_in(list: &[&str], word: &str) -> bool {
    let word = word.strip_suffix("layer").unwrap_or(word);
    list.contains(&word) || word.strip_suffix('s').is_some_and(|one| list.contains(&one))
}

/// The words of a name less those that it denies, or none if it denies being solid.
fn affirmed(name: &str) -> Option<Vec<String>> {
    let blocks = |word: &str| is_in(SOLID, word) || is_in(BLOCKING, word);
    let (mut words, mut kept) = (words(name).into_iter().filter(|word| !word.is_empty()), Vec::new());
    while let Some(word) = words.next() {
        if DENIALS.contains(&&*word) {
            // At the very end, as in "Solid: no", it denies the whole name. In "Wall no. 2" it denies nothing.
            if words.next().map_or_else(|| plain(name).ends_with(&word), |next| blocks(&next)) {
                return None;
            }
        } else if DENIALS.iter().filter_map(|denial| word.strip_prefix(denial)).any(blocks) {
            return None;
        } else {
            kept.push(word);
        }
    }
    Some(kept)
}

/// Splits at everything but letters, and where a capital follows a small letter.
fn words(name: &str) -> Vec<String> {
    let mut words = vec![String::new()];
    for (letter, before) in name.chars().zip([' '].into_iter().chain(name.chars())) {
        if !letter.is_alphabetic() || (letter.is_uppercase() && before.is_lowercase()) {
            words.push(String::new());
        }
        if let Some(word) = words.last_mut().filter(|_| letter.is_alphabetic()) {
            word.extend(letter.to_lowercase());
        }
    }
    words
}

/// The indices of the `candidates` that go by the name `wanted`. Letter case counts only where it tells them
/// apart.
pub fn find(wanted: &str, candidates: &[Vec<String>]) -> Vec<usize> {
    let matching = |same: &dyn Fn(&String) -> bool| -> Vec<usize> {
        (0..candidates.len()).filter(|&index| candidates[index].iter().any(same)).collect()
    };
    let (exact, lower) = (matching(&|name| name == wanted), wanted.trim().to_lowercase());
    if exact.is_empty() { matching(&|name| name.trim().to_lowercase() == lower) } else { exact }
}

/// Like [`find`], but finding none is an error, which lists the first name of each candidate.
pub fn require(option: &str, what: &str, wanted: &str, candidates: &[Vec<String>]) -> Result<Vec<usize>> {
    let found = find(wanted, candidates);
    if !found.is_empty() {
        return Ok(found);
    }
    let known = listed(distinct(candidates.iter().filter_map(|names| names.first())));
    let cause =
        format_args!("`{option}` names {wanted:?}, but there is no such {what}; the {what}s are {known}");
    Err(Error::new(ErrorKind::UnknownName, cause))
}

/// The indices of the layers that the `solid` option names, if it was given.
pub fn chosen_layers(solid: Option<&[String]>, layers: &[Vec<String>]) -> Result<Option<BTreeSet<usize>>> {
    let Some(solid) = solid else { return Ok(None) };
    let found = solid.iter().map(|name| require("solid", "layer", name, layers));
    Ok(Some(found.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect()))
}

/// Each name once, in the order given.
pub fn distinct<'a>(names: impl Iterator<Item = &'a String>) -> impl Iterator<Item = &'a String> {
    let mut seen = BTreeSet::new();
    names.filter(move |name| seen.insert(*name))
}
