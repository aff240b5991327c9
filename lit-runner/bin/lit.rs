const TOOLS: &[relit_lit::BuiltinTool] = &[
    #[cfg(feature = "opt-tool")]
    relit_lit::BuiltinTool {
        name: "opt-tool",
        aliases: relit_opt::ALIASES,
        run: relit_opt::run,
        stands_in: false,
        refusal_code: Some(relit_opt::USAGE),
    },
];

fn main() -> std::process::ExitCode {
    relit_lit::run(relit_support::stamp!(), TOOLS)
}
