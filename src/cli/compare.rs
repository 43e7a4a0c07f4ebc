#[derive(clap::Args)]
pub struct CompareArgs {}

pub fn run(
    _args: &CompareArgs,
    _start: super::StartArgs,
    _screen: super::ScreenArgs,
) -> anyhow::Result<()> {
    anyhow::bail!("compare is not built yet")
}
