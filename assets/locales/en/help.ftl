## What HELP and :help print. A line that is not indented is a heading.

help-opening = Type a Redis command, and watch the structures that serve it. For example:
help-example-expire = a key that expires
help-example-fill = enough keys to resize the table
help-example-evict = a limit, so that keys are evicted
help-example-tour = a two-minute tour; :lessons lists the rest
help-more = More help:
help-on-command = a command, with its complexity
help-on-idea = an idea; :help ideas lists them all
help-on-marks = what the signs on the screen mean
help-on-commands = the families of commands
help-on-directives = the lines that start with a colon
help-on-settings = what CONFIG SET can switch
help-on-keyboard = the keys to press

help-indented = {"  "}{ $line }
help-complexity = Complexity: { $complexity }
help-setting = { $summary }. Textbook: "{ $textbook }". Redis: "{ $redis }".
help-ideas = Ideas. Type :help and one of these names:
help-idea = The idea: { $name }
help-row = { $typed }{"  "}{ $meaning }
help-learn-more = Learn it with :play { $lesson }, and watch it with :view { $view }.
help-unknown = there is no help on '{ $topic }'
help-unknown-but-near = there is no help on '{ $topic }'; did you mean { $near }?
help-did-you-mean = Did you mean { $name }?
