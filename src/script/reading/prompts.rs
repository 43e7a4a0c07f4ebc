//! What stands in front of a command on a page: a prompt or a bullet.

/// The last two are the bullets of Word and PowerPoint, which come from a symbol font.
const BULLETS: &str = "-*•◦‣▪■□●○·∙➢➤▶►✓–—\u{f0b7}\u{f0a7}";
/// No host name or socket path is longer.
const LONGEST_PROMPT: usize = 300;

/// What follows `> `, `redis> `, `127.0.0.1:6379[2](TX)> ` or another prompt of redis-cli.
pub fn after_redis_prompt(line: &str) -> Option<&str> {
    let end = line.bytes().take(LONGEST_PROMPT).position(|byte| byte == b'>')?;
    let prompt = &line[..end];
    let name = prompt.strip_suffix("(subscribed mode)").unwrap_or(prompt);
    let name = name.strip_prefix("redis ").or(name.strip_prefix("valkey ")).unwrap_or(name);
    let is_address = name.chars().all(|c| c.is_ascii_alphanumeric() || ".:-_/[]()".contains(c))
        && !name.starts_with([':', '-'])
        && !name.starts_with("//");
    (is_address || name == "not connected").then(|| &line[end + 1..])
}

/// What follows `$ `, `ann@host:~$ `, `ann@host ~ % `, `PS C:\> ` or another prompt of a shell.
pub fn after_shell_prompt(line: &str) -> Option<&str> {
    let (end, sign) =
        line.char_indices().take(LONGEST_PROMPT).find(|(_, c)| "$%#>❯➜".contains(*c))?;
    let (place, rest) = (&line[..end], &line[end + sign.len_utf8()..]);
    let is_prompt = match sign {
        '>' => place.starts_with("PS ") || place.get(1..3) == Some(":\\"),
        _ if !rest.is_empty() && !rest.starts_with(' ') => false,
        '#' => place.contains('@') && !place.contains(['"', '=']),
        _ => matches!(place, "" | "~ " | "~") || place.contains('@') && !place.contains(['"', '=']),
    };
    is_prompt.then(|| rest.trim_ascii_start())
}

/// What follows `• `, `1. ` or `① `, or stands between the backticks of Markdown.
pub fn after_bullet(line: &str) -> Option<&str> {
    let is_bullet = |c| BULLETS.contains(c) || ('①'..='⑳').contains(&c);
    let after_digits = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let after_number = after_digits.strip_prefix('.').filter(|_| after_digits.len() < line.len());
    // `-ERR` and `*3` are not items of a list.
    let after_sign = line
        .strip_prefix(is_bullet)
        .filter(|rest| rest.starts_with(' ') || !line.starts_with(['-', '*']));
    let item = after_sign.or(after_number).map(str::trim_ascii_start);
    let in_backticks =
        item.unwrap_or(line).strip_prefix('`').and_then(|code| code.strip_suffix('`'));
    in_backticks.or(item)
}
