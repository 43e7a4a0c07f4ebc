## Code. The first line of each listing is its name; a line has at most 40 columns.

code-clients-queue =
    multi()
    start an empty queue
    then, for each command:
      if refused: doom the queue
      else: queue it, reply QUEUED

code-clients-exec =
    exec()
    if doomed: reply EXECABORT
    if marked dirty: reply nil
    for each queued command: run it
      an error is only its reply
    send all the replies

code-clients-watch =
    watch(key)
    join the key's watchers
    when it changes: mark them dirty

code-clients-subscribe =
    subscribe(name)
    join the name's subscribers

code-clients-publish =
    publish(channel, message)
    send to the channel's subscribers
    and to each matching pattern's
    reply with the count; keep nothing

code-clients-block =
    block(keys, timeout)
    join each key's line; do not reply
    when a key fills: first in line reruns
    on timeout: leave, reply nil
