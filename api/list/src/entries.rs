//! The line of each public item, field, variant, method and trait implementation.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::punctuated::Punctuated;
use syn::{Attribute, Fields, FnArg, ImplItem, Item, ItemImpl, Pat, Signature, Token, Type};

use crate::modules::{Crate, Place, declared, is_hidden, is_public};

/// A path, and what it is.
type Entry = (String, String);

pub fn list(name: &str, source: &Crate) -> Result<Vec<String>> {
    let exports = source.exports(0)?;
    let mut entries = Vec::new();
    for (path, (module, index)) in &exports {
        let module = &source.modules[*module];
        item(path, &module.items[*index], &module.conditions, &mut entries)?;
    }
    let paths = exports.into_iter().map(|(path, place)| (place, path)).collect();
    for (index, module) in source.modules.iter().enumerate() {
        for item in &module.items {
            match item {
                Item::Impl(block) if !is_hidden(&block.attrs) => {
                    implementation(source, index, block, &paths, &mut entries)?;
                }
                _ => {}
            }
        }
    }
    entries.sort();
    Ok(entries.into_iter().map(|(path, what)| format!("{name}::{path}: {what}")).collect())
}

fn item(path: &str, item: &Item, conditions: &[Attribute], entries: &mut Vec<Entry>) -> Result<()> {
    let attributes = [conditions, declared(item).map_or(&[], |it| it.2)].concat();
    let mut add = |path: String, what: TokenStream| entries.push((path, text(what)));
    let what = match item {
        Item::Const(syn::ItemConst { ty, .. }) => quote!(const #ty),
        Item::Type(syn::ItemType { generics, ty, .. }) => quote!(type #generics = #ty),
        Item::Fn(function) => signature(&function.sig),
        Item::Struct(syn::ItemStruct { generics, fields, .. }) => {
            for (field, member) in fields.iter().zip(fields.members()).filter(|it| is_public(&it.0.vis)) {
                let ty = &field.ty;
                add(format!("{path}::{}", member.to_token_stream()), quote!(field #ty));
            }
            // Where all fields are public a user can build one, and so a new field is a change.
            let all = fields.iter().all(|field| is_public(&field.vis)) && !is_open(&attributes);
            let members = fields.members();
            if all { quote!(struct #generics { #(#members),* }) } else { quote!(struct #generics { .. }) }
        }
        Item::Enum(syn::ItemEnum { generics, variants, .. }) => {
            for variant in variants {
                let (marks, mut fields) = (marks(&variant.attrs), variant.fields.clone());
                fields.iter_mut().for_each(|field| field.attrs.clear());
                let fields = if let Fields::Unit = fields { quote!() } else { quote!(#fields) };
                add(format!("{path}::{}", variant.ident), quote!(#marks variant #fields));
            }
            let names = variants.iter().map(|variant| &variant.ident).filter(|_| !is_open(&attributes));
            if is_open(&attributes) {
                quote!(enum #generics { .. })
            } else {
                quote!(enum #generics { #(#names),* })
            }
        }
        _ => bail!("cannot list {path}: teach api/list its kind of item"),
    };
    let marks = marks(&attributes);
    add(path.into(), quote!(#marks #what));
    for derive in attributes.iter().filter(|it| it.path().is_ident("derive")) {
        for name in derive.parse_args_with(Punctuated::<syn::Path, Token![,]>::parse_terminated)? {
            add(path.into(), quote!(impl #name));
        }
    }
    Ok(())
}

fn implementation(
    source: &Crate,
    module: usize,
    block: &ItemImpl,
    paths: &BTreeMap<Place, String>,
    entries: &mut Vec<Entry>,
) -> Result<()> {
    let outer = marks(&[&source.modules[module].conditions[..], &block.attrs].concat());
    let ItemImpl { generics, self_ty, .. } = block;
    if let Some((_, name, _)) = &block.trait_ {
        // It is public if all of this crate's that it names is, and then goes under the first of those.
        let mut places: Vec<_> = own(source, module, self_ty).into_iter().collect();
        places
            .extend(words(quote!(#name #self_ty)).into_iter().filter_map(|it| source.resolve(module, &[it])));
        if !places.is_empty() && places.iter().all(|place| paths.contains_key(place)) {
            let path = &paths[&places[0]];
            let types = block.items.iter().filter_map(|item| match item {
                ImplItem::Type(syn::ImplItemType { ident, ty, .. }) => Some(quote!(, #ident = #ty)),
                _ => None,
            });
            // As for a derived one, so that writing it out by hand changes nothing here.
            let name = without_modules(name);
            let target = (text(quote!(#self_ty)) != *path).then(|| quote!(for #self_ty));
            entries.push((path.clone(), text(quote!(#outer impl #generics #name #target #(#types)*))));
        }
        return Ok(());
    }
    let Some(path) = own(source, module, self_ty).and_then(|place| paths.get(&place)) else { return Ok(()) };
    let mut items = block.items.clone();
    while let Some(item) = items.pop() {
        let (name, visibility, attributes, what) = match &item {
            ImplItem::Fn(it) => (&it.sig.ident, &it.vis, &it.attrs, signature(&it.sig)),
            ImplItem::Const(syn::ImplItemConst { ident, vis, attrs, ty, .. }) => {
                (ident, vis, attrs, quote!(const #ty))
            }
            ImplItem::Macro(call) => {
                items.extend(source.macros.expand(&call.mac)?);
                continue;
            }
            _ => continue,
        };
        if is_public(visibility) && !is_hidden(attributes) {
            let marks = marks(attributes);
            entries.push((format!("{path}::{name}"), text(quote!(#outer #marks #what))));
        }
    }
    Ok(())
}

/// The item of this crate that a type is, if it is one.
fn own(source: &Crate, module: usize, ty: &Type) -> Option<Place> {
    let Type::Path(ty) = ty else { return None };
    source.resolve(module, &ty.path.segments.iter().map(|it| it.ident.to_string()).collect::<Vec<_>>())
}

fn without_modules(path: &syn::Path) -> TokenStream {
    path.segments.last().to_token_stream()
}

/// The names in some tokens that do not follow a `::`.
fn words(tokens: TokenStream) -> Vec<String> {
    let (mut names, mut before) = (Vec::new(), String::new());
    for token in tokens {
        match &token {
            TokenTree::Group(group) => names.extend(words(group.stream())),
            TokenTree::Ident(name) if before != ":" => names.push(name.to_string()),
            _ => {}
        }
        before = token.to_string();
    }
    names
}

fn signature(signature: &Signature) -> TokenStream {
    let Signature { constness, unsafety, generics, output, .. } = signature;
    // A `mut` binding is the function's own affair.
    let inputs = signature.inputs.iter().map(|input| match input {
        FnArg::Receiver(receiver) if receiver.reference.is_none() => quote!(self),
        FnArg::Receiver(receiver) => quote!(#receiver),
        FnArg::Typed(syn::PatType { pat, ty, .. }) => match &**pat {
            Pat::Ident(syn::PatIdent { ident, .. }) => quote!(#ident: #ty),
            _ => quote!(_: #ty),
        },
    });
    let bounds = &generics.where_clause;
    quote!(#constness #unsafety fn #generics(#(#inputs),*) #output #bounds)
}

fn is_open(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|it| it.path().is_ident("non_exhaustive"))
}

/// The attributes that a user's program can tell.
fn marks(attributes: &[Attribute]) -> TokenStream {
    let kept =
        attributes.iter().filter(|it| ["cfg", "non_exhaustive"].iter().any(|name| it.path().is_ident(name)));
    quote!(#(#kept)*)
}

/// Tokens, spaced much as rustfmt would.
fn text(tokens: TokenStream) -> String {
    const TIGHTER: [(&str, &str); 14] = [
        (" :: ", "::"),
        (" :", ":"),
        (" ,", ","),
        (" ;", ";"),
        (" <", "<"),
        ("< ", "<"),
        (" >", ">"),
        ("& ", "&"),
        ("# [", "#["),
        ("fn (", "fn("),
        ("> (", ">("),
        ("->(", "-> ("),
        ("cfg (", "cfg("),
        (", }", " }"),
    ];
    TIGHTER.iter().fold(tokens.to_string(), |text, (loose, tight)| text.replace(loose, tight))
}
