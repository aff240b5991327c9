fn main() -> std::process::ExitCode {
    let opt_tool = relit_lit::BuiltinTool {
        name: "opt-tool",
        aliases: relit_opt::ALIASES,
        run: relit_opt::run,
        stands_in: false,
        refusal_code: Some(relit_opt::USAGE),
    };
    relit_lit::run(relit_support::stamp!(), &[opt_tool])
}
