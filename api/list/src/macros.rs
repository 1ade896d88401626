//! Expands the plain `macro_rules!`, of one rule, that declare items. Stable Rust has no way to ask the compiler.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use syn::parse::{Parse, ParseStream, Parser};
use syn::{Expr, Macro, Meta, Pat, Type};

#[derive(Default)]
pub struct Macros(BTreeMap<String, TokenStream>);

/// What a rule's variables matched, and for each repetition in it, what they matched in each round.
#[derive(Default)]
struct Matched {
    variables: BTreeMap<String, Vec<TokenTree>>,
    repetitions: Vec<Vec<Matched>>,
}

impl Macros {
    pub fn define(&mut self, name: &Ident, rules: &Macro) {
        self.0.insert(name.to_string(), rules.tokens.clone());
    }

    /// The items of a call. Another crate's macro, or one with no `pub` and no `impl`, gives none.
    pub fn expand<T: Parse>(&self, call: &Macro) -> Result<Vec<T>> {
        let name = call.path.get_ident().map(Ident::to_string).unwrap_or_default();
        let declares =
            |rules: &&TokenStream| ["pub ", "impl"].iter().any(|it| rules.to_string().contains(it));
        let Some(rules) = self.0.get(&name).filter(declares) else { return Ok(Vec::new()) };
        let tokens = apply(&trees(rules.clone()), &trees(call.tokens.clone())).with_context(|| {
            format!("cannot expand {name}!: it must have one rule, with simple fragments")
        })?;
        let all =
            |input: ParseStream| std::iter::from_fn(|| (!input.is_empty()).then(|| input.parse())).collect();
        all.parse2(tokens).with_context(|| format!("cannot parse what {name}! gives"))
    }
}

fn apply(rules: &[TokenTree], input: &[TokenTree]) -> Option<TokenStream> {
    let ([TokenTree::Group(pattern), _, _, TokenTree::Group(body)]
    | [TokenTree::Group(pattern), _, _, TokenTree::Group(body), _]) = rules
    else {
        return None;
    };
    let mut matched = Matched::default();
    take(&trees(pattern.stream()), input, &mut matched)?.is_empty().then_some(())?;
    Some(fill(&trees(body.stream()), &[&matched]))
}

/// Matches the start of the input, and gives the rest.
fn take<'a>(
    mut pattern: &[TokenTree],
    mut input: &'a [TokenTree],
    matched: &mut Matched,
) -> Option<&'a [TokenTree]> {
    loop {
        pattern = match pattern {
            [] => return Some(input),
            [dollar, TokenTree::Ident(name), _, TokenTree::Ident(kind), rest @ ..] if is(dollar, "$") => {
                let (fragment, after) = input.split_at_checked(fragment_length(&kind.to_string(), input)?)?;
                matched.variables.insert(name.to_string(), fragment.to_vec());
                input = after;
                rest
            }
            [dollar, TokenTree::Group(inner), rest @ ..] if is(dollar, "$") => {
                let (inner, (separator, rest), mut rounds) =
                    (trees(inner.stream()), repeater(rest), Vec::new());
                loop {
                    let mut round = Matched::default();
                    let Some(after) = take(&inner, input, &mut round) else { break };
                    rounds.push(round);
                    input = after;
                    match (separator, input) {
                        (None, _) => {}
                        (Some(separator), [next, after @ ..]) if is(next, &separator.to_string()) => {
                            input = after
                        }
                        _ => break,
                    }
                }
                matched.repetitions.push(rounds);
                rest
            }
            [wanted, rest @ ..] => {
                let (next, after) = input.split_first()?;
                let agrees = match (wanted, next) {
                    (TokenTree::Group(wanted), TokenTree::Group(next)) => {
                        take(&trees(wanted.stream()), &trees(next.stream()), matched)?.is_empty()
                    }
                    _ => is(next, &wanted.to_string()),
                };
                input = agrees.then_some(after)?;
                rest
            }
        };
    }
}

fn fragment_length(kind: &str, input: &[TokenTree]) -> Option<usize> {
    let rest = |input: ParseStream| {
        match kind {
            "ident" => drop(input.parse::<Ident>()?),
            "literal" | "tt" => drop(input.parse::<TokenTree>()?),
            "ty" => drop(input.parse::<Type>()?),
            "expr" => drop(input.parse::<Expr>()?),
            "meta" => drop(input.parse::<Meta>()?),
            "pat" | "pat_param" => drop(Pat::parse_single(input)?),
            _ => return Err(input.error("an unknown kind of fragment")),
        }
        input.parse::<TokenStream>()
    };
    Some(input.len() - trees(rest.parse2(input.iter().cloned().collect()).ok()?).len())
}

/// `scopes` are the rounds that the body is within, the innermost last.
fn fill(mut body: &[TokenTree], scopes: &[&Matched]) -> TokenStream {
    let mut output = TokenStream::new();
    loop {
        body = match body {
            [] => return output,
            [dollar, TokenTree::Ident(name), rest @ ..] if is(dollar, "$") => {
                let value = scopes.iter().rev().find_map(|scope| scope.variables.get(&name.to_string()));
                // What is left is `$crate`.
                output.extend(value.cloned().unwrap_or_else(|| vec![name.clone().into()]));
                rest
            }
            [dollar, TokenTree::Group(inner), rest @ ..] if is(dollar, "$") => {
                let (separator, rest) = repeater(rest);
                let is_used = |rounds: &&Vec<Matched>| rounds.iter().any(|round| uses(inner.stream(), round));
                let rounds = scopes.last().and_then(|scope| scope.repetitions.iter().find(is_used));
                for (index, round) in rounds.into_iter().flatten().enumerate() {
                    output.extend(separator.filter(|_| index > 0).cloned());
                    output.extend(fill(&trees(inner.stream()), &[scopes, &[round]].concat()));
                }
                rest
            }
            [TokenTree::Group(group), rest @ ..] => {
                let inner = fill(&trees(group.stream()), scopes);
                output.extend([TokenTree::from(Group::new(group.delimiter(), inner))]);
                rest
            }
            [token, rest @ ..] => {
                output.extend([token.clone()]);
                rest
            }
        };
    }
}

fn uses(body: TokenStream, round: &Matched) -> bool {
    let names = |token: TokenTree| match token {
        TokenTree::Group(group) => uses(group.stream(), round),
        other => round.variables.contains_key(&other.to_string()),
    };
    body.clone().into_iter().any(names)
        || round.repetitions.iter().flatten().any(|inner| uses(body.clone(), inner))
}

/// What follows a repetition: its separator if it has one, and what comes after its `*`, `+` or `?`.
fn repeater(tokens: &[TokenTree]) -> (Option<&TokenTree>, &[TokenTree]) {
    match tokens {
        [operator, rest @ ..] if ["*", "+", "?"].iter().any(|text| is(operator, text)) => (None, rest),
        [separator, _, rest @ ..] => (Some(separator), rest),
        _ => (None, tokens),
    }
}

fn is(token: &TokenTree, text: &str) -> bool {
    token.to_string() == text
}

fn trees(tokens: TokenStream) -> Vec<TokenTree> {
    tokens.into_iter().collect()
}
