## Opening a port.

listen-greeting = Listening on { $address }. Try: { $command }
listen-memory-only = Data lives in memory only, and is lost when keyglass stops.
listen-needs-password = other machines could reach { $host }, so it needs a password
listen-give-a-password = { $cause }: set { $variable }, or give --password-file FILE
listen-busy = port { $port } on { $host } is already in use
listen-try-another-port = { $cause }; stop what is using it, or try { $option } { $port }
listen-failed = cannot listen on { $address }: { $reason }
listen-options-unused = --bind and --password-file go with --listen PORT, or after serve
listen-needs-the-screen = --listen is for the visualizer, which needs a terminal and no subcommand; with no screen, use: keyglass serve --port { $port }

## The password.

password-unreadable = cannot read a password from { $path }
password-too-long = a password is limited to { $most } bytes
password-has-nul = it has a NUL byte; save it as UTF-8 rather than UTF-16
password-empty = its first line is empty
password-has-spaces = its first line starts or ends with a space; remove it

## What --help says.

serve-help-port = The port to listen on; 0 picks a free one
serve-help-listen = Let Redis clients drive the visualizer through this port
serve-help-bind = The address to listen on; beyond loopback it needs a password [default: 127.0.0.1]
serve-help-password-file = A file whose first line is the password [default: $KEYGLASS_PASSWORD, or none]
