//! XML as a tree of bounded depth and size.

use std::fmt::Display;
use std::str::FromStr;

use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::error::{Error, Result};
use crate::limits::{MAX_DEPTH, MAX_ELEMENTS};

#[derive(Default)]
pub struct Element {
    pub name: String,
    attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
    /// The `<tile gid>` children of `<data>` or `<chunk>`, which may run to millions.
    pub gids: Vec<u32>,
    line: usize,
}

impl Element {
    /// The root element.
    pub fn parse(text: &str) -> Result<Self> {
        let mut reader = Reader::from_str(text);
        reader.config_mut().expand_empty_elements = true;
        let (mut open, mut elements) = (Vec::<Self>::new(), 0);
        let (mut line, mut counted) = (1, 0);
        loop {
            let event = reader.read_event();
            let position = (reader.buffer_position() as usize).clamp(counted, text.len());
            line += text.as_bytes()[counted..position].iter().filter(|&&byte| byte == b'\n').count();
            counted = position;
            let cut_off = || Error::invalid(format_args!("the file is cut off at line {line}"));
            let event = event.map_err(|error| match error {
                quick_xml::Error::Syntax(_) if !text.as_bytes()[position..].contains(&b'>') => cut_off(),
                _ => bad_xml(line, error),
            });
            match (event?, open.last_mut()) {
                (Event::Start(start), _) => {
                    open.push(Self::opened(&start, line)?);
                    if open.len() > MAX_DEPTH {
                        return Err(Error::limit(format_args!(
                            "line {line}: XML may nest at most {MAX_DEPTH} deep"
                        )));
                    }
                }
                (Event::End(_), _) => {
                    let element = open.pop().ok_or_else(|| bad_xml(line, "an end tag has no start"))?;
                    let Some(parent) = open.last_mut() else { return Ok(element) };
                    if element.name == "tile" && matches!(&*parent.name, "data" | "chunk") {
                        parent.gids.push(element.whole("gid")?.unwrap_or(0));
                    } else if elements < MAX_ELEMENTS {
                        parent.children.push(element);
                        elements += 1;
                    } else {
                        return Err(Error::limit(format_args!(
                            "a file may hold at most {MAX_ELEMENTS} elements"
                        )));
                    }
                }
                (Event::Text(text), Some(element)) => element.text.push_str(&text.xml10_content()),
                (Event::CData(text), Some(element)) => element.text.push_str(&text.xml10_content()),
                (Event::GeneralRef(entity), Some(element)) => {
                    let name = entity.xml10_content();
                    match (entity.resolve_char_ref(), resolve_predefined_entity(&name)) {
                        (Ok(Some(letter)), _) => element.text.push(letter),
                        (_, Some(text)) => element.text.push_str(text),
                        _ => return Err(bad_xml(line, format_args!("the entity {name:?} is unknown"))),
                    }
                }
                (Event::Eof, _) => return Err(cut_off()),
                _ => {}
            }
        }
    }

    fn opened(start: &BytesStart, line: usize) -> Result<Self> {
        let mut element = Self { name: start.name().into_inner().into(), line, ..Self::default() };
        for attribute in start.attributes() {
            let attribute = attribute.map_err(|error| bad_xml(line, error))?;
            let value =
                attribute.normalized_value(XmlVersion::Implicit1_0).map_err(|error| bad_xml(line, error))?;
            element.attributes.push((attribute.key.into_inner().into(), value.into()));
        }
        Ok(element)
    }

    pub fn children<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    pub fn get(&self, attribute: &str) -> Option<&str> {
        self.attributes.iter().find(|(name, _)| name == attribute).map(|(_, value)| &**value)
    }

    /// Empty if it is absent.
    pub fn text_of(&self, attribute: &str) -> String {
        self.get(attribute).unwrap_or_default().into()
    }

    pub fn whole<T: FromStr>(&self, attribute: &str) -> Result<Option<T>> {
        let parse = |text: &str| {
            text.trim().parse().map_err(|_| self.bad(attribute, "a whole number in range", text))
        };
        self.get(attribute).map(parse).transpose()
    }

    pub fn number(&self, attribute: &str) -> Result<Option<f64>> {
        let parse = |text| finite(text).ok_or_else(|| self.bad(attribute, "a finite number", text));
        self.get(attribute).map(parse).transpose()
    }

    pub fn bad(&self, attribute: &str, wanted: &str, got: &str) -> Error {
        let Self { line, name, .. } = self;
        Error::invalid(format_args!("line {line}: {attribute} of <{name}> must be {wanted}, got {got:?}"))
    }
}

pub fn finite(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

fn bad_xml(line: usize, cause: impl Display) -> Error {
    Error::invalid(format_args!("line {line}: bad XML: {cause}"))
}
