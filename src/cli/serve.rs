#[derive(clap::Args)]
pub struct ServeArgs {}

pub fn run(_args: &ServeArgs, _start: super::StartArgs) -> anyhow::Result<()> {
    anyhow::bail!("serve is not built yet")
}
