## The frame of --help, and mistakes on the command line. In English, clap's own words are used.

usage-heading = Usage:
usage-commands = Commands
usage-arguments = Arguments
usage-options = Options
usage-help = Print help
usage-help-command = Print this message, or the help of a command
usage-version = Print the version
usage-with-default = { $help } [default: { $value }]
usage-with-choices = { $help } [possible values: { $choices }]
usage-unknown-argument = unexpected argument '{ $name }'
usage-unknown-command = there is no command '{ $name }'
usage-missing = required but missing: { $name }
usage-no-value = { $name } needs a value
usage-bad-value = { $name } cannot be '{ $value }': { $why }
usage-not-a-number = it is no number, or is out of range
usage-not-a-choice = the choices are { $choices }
usage-takes-no-value = it takes no more values
usage-repeated = { $name } can be given only once
usage-conflict = { $name } cannot be used with { $other }
usage-not-utf8 = an argument is not UTF-8
usage-did-you-mean = Did you mean { $near }?
usage-see-help = For more, try --help.
