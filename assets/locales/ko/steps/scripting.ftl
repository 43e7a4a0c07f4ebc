## A script's steps. $call is a command with its arguments, and $answer is its reply in brief.

lua-started = 스크립트 { $sha }의 실행이 시작됩니다. 끝날 때까지 시계는 멈추고 다른 클라이언트는 기다립니다.
lua-calling = 스크립트가 { $call } 명령을 호출합니다.
lua-given = { $call } 명령이 스크립트에 돌려준 값은 { $answer }입니다.
lua-given-nil = { $call } 명령이 스크립트에 돌려준 값은 nil이고, Lua에서는 false입니다.
lua-returned =
    { $calls ->
        [0] 스크립트가 명령을 호출하지 않고 끝났습니다.
       *[other] 스크립트가 명령을 { $calls }번 호출했고, 그 사이에 다른 클라이언트는 끼어들지 않았습니다.
    }
lua-failed = 스크립트가 오류로 끝났습니다. 롤백이 없으므로 이미 쓴 것은 그대로 남습니다.

lua-long-call = { $first } 외 { $more }개
lua-error-reply = 오류({ $code })
lua-items = 항목 { $count }개

## Lines of the log

lua-call-line = {"  "}lua: { $call } → { $answer }
lua-more-calls-line = {"  "}lua: …

## Code. The first line of each listing is its name; a line has at most 40 columns.

code-scripting-eval =
    eval(script)
    시계를 멈추고 다른 요청은 받지 않기
    스크립트의 redis.call마다:
      명령 실행
      응답을 Lua에 전달
    오류가 나면: 되돌리지 않고 멈추기
