//! Lets the host print numbers, so that the module need not carry Rust's float formatting.

use anyhow::{Context, Result, ensure};
use walrus::{Function, FunctionBuilder, FunctionKind, Module};

/// A module asks for this by having a function of this name, with the signature of `fmt`.
const STAND_IN: &str = "::numbers::write_number";

const FORMATTERS: [&str; 3] = ["::fmt::Display>::fmt", "::fmt::Debug>::fmt", "::fmt::LowerExp>::fmt"];

/// Makes each way of formatting an `f64` call the module's stand-in, if it has one.
pub fn redirect(module: &mut Module) -> Result<()> {
    fn name(function: &Function) -> &str {
        function.name.as_deref().unwrap_or_default()
    }
    let Some(stand_in) = module.funcs.iter().find(|function| name(function).contains(STAND_IN)) else {
        return Ok(());
    };
    let (stand_in, signature) = (stand_in.id(), stand_in.ty());
    let (params, results) = module.types.params_results(signature);
    let (params, results) = (params.to_vec(), results.to_vec());
    let is_formatter =
        |name: &str| name.starts_with("<f64 as core") && FORMATTERS.iter().any(|end| name.contains(end));
    for function in module.funcs.iter_mut().filter(|function| is_formatter(name(function))) {
        ensure!(function.ty() == signature, "{} has not the signature of {STAND_IN}", name(function));
        let args: Vec<_> = params.iter().map(|&kind| module.locals.add(kind)).collect();
        let mut builder = FunctionBuilder::new(&mut module.types, &params, &results);
        let &[value, formatter] = args.first_chunk().context("a formatter takes two arguments")?;
        builder.func_body().local_get(value).local_get(formatter).call(stand_in);
        function.kind = FunctionKind::Local(builder.local_func(args));
    }
    Ok(())
}
