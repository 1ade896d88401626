//! A module as the linker left it with `--emit-relocs`: where its functions and constants lie, and who names whom.

use std::ops::Range;

use anyhow::{Context, Result, ensure};
use wasmparser::{
    DataKind, ExternalKind, FunctionBody, KnownCustom, Linking, Parser, Payload, RelocationType, SymbolInfo,
    TypeRef,
};

/// A function's index, or the index of a constant's symbol.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Item {
    Function(u32),
    Constant(u32),
}

/// All ranges and places count bytes from the start of the file.
#[derive(Default)]
pub struct Linked<'m> {
    pub imported: u32,
    pub bodies: Vec<FunctionBody<'m>>,
    pub exported: Vec<u32>,
    /// Demangled. A function that stands for several identical ones has all their names.
    pub names: Vec<(String, u32)>,
    /// By symbol. Empty for what is no constant, or takes no room in the file.
    pub constants: Vec<Range<usize>>,
    /// Where each item is named, in order.
    pub mentions: Vec<(usize, Item)>,
}

impl<'m> Linked<'m> {
    pub fn read(module: &'m [u8]) -> Result<Self> {
        let (mut linked, mut segments, mut items) = (Self::default(), Vec::new(), Vec::new());
        let (mut code_start, mut data_start) = (0, 0);
        for payload in Parser::new(0).parse_all(module) {
            match payload? {
                Payload::ImportSection(imports) => {
                    for import in imports.into_imports() {
                        linked.imported += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                    }
                }
                Payload::ExportSection(exports) => {
                    for export in exports {
                        let export = export?;
                        linked.exported.extend((export.kind == ExternalKind::Func).then_some(export.index));
                    }
                }
                Payload::CodeSectionStart { range, .. } => code_start = range.start,
                Payload::CodeSectionEntry(body) => linked.bodies.push(body),
                Payload::DataSection(data) => {
                    data_start = data.range().start;
                    for segment in data {
                        let segment = segment?;
                        ensure!(matches!(segment.kind, DataKind::Active { .. }), "a segment is passive");
                        segments.push(segment.range.end - segment.data.len());
                    }
                }
                Payload::CustomSection(section) => match (section.name(), section.as_known()) {
                    (_, KnownCustom::Linking(linking)) => {
                        for part in linking {
                            let Linking::SymbolTable(symbols) = part? else { continue };
                            for symbol in symbols {
                                items.push(linked.add_symbol(symbol?, &segments));
                            }
                        }
                    }
                    (name @ ("reloc.CODE" | "reloc.DATA"), KnownCustom::Reloc(relocations)) => {
                        let start = if name == "reloc.CODE" { code_start } else { data_start };
                        for entry in relocations.entries() {
                            let entry = entry?;
                            if entry.ty != RelocationType::TypeIndexLeb {
                                let item = items.get(entry.index as usize).context("a symbol is missing")?;
                                linked
                                    .mentions
                                    .extend(item.map(|item| (start + entry.offset as usize, item)));
                            }
                        }
                    }
                    _ => {}
                },
                _ => {}
            }
        }
        ensure!(!linked.mentions.is_empty(), "the module was linked without --emit-relocs");
        linked.mentions.sort_by_key(|mention| mention.0);
        Ok(linked)
    }

    fn add_symbol(&mut self, symbol: SymbolInfo<'_>, segments: &[usize]) -> Option<Item> {
        let (item, range) = match symbol {
            SymbolInfo::Func { index, name, .. } => {
                self.names.extend(name.map(|name| (format!("{:#}", rustc_demangle::demangle(name)), index)));
                (Some(Item::Function(index)), None)
            }
            SymbolInfo::Data { symbol: Some(data), .. } => {
                let start = segments.get(data.index as usize).map(|start| start + data.offset as usize);
                let item = Item::Constant(self.constants.len() as u32);
                (Some(item), start.map(|start| start..start + data.size as usize))
            }
            _ => (None, None),
        };
        self.constants.push(range.unwrap_or_default());
        item
    }

    /// The functions that have a body, with their indices.
    pub fn functions(&self) -> impl Iterator<Item = (u32, &FunctionBody<'m>)> {
        (self.imported..).zip(&self.bodies)
    }

    /// Empty for an imported function.
    pub fn range(&self, item: Item) -> Range<usize> {
        match item {
            Item::Function(index) => {
                index.checked_sub(self.imported).map_or(0..0, |body| self.bodies[body as usize].range())
            }
            Item::Constant(symbol) => self.constants[symbol as usize].clone(),
        }
    }

    pub fn mentions_in(&self, range: Range<usize>) -> &[(usize, Item)] {
        let before = |place| self.mentions.partition_point(|mention| mention.0 < place);
        &self.mentions[before(range.start)..before(range.end)]
    }
}
