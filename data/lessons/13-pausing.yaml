title: {ko: 멈추고 사람을 기다리기, en: Pausing for a person}
track: building
uses:
  - langchain.agents.middleware.HumanInTheLoopMiddleware
  - langgraph.types.interrupt
  - langgraph.types.Command
  - langgraph.checkpoint.sqlite.SqliteSaver
chapter: 23
minutes: 12
today: 2026-07-27
goal:
  ko: 환불 직전에 실행을 멈춰 승인, 수정, 반려해 보고, 기록으로 승인하는 방식과 비교합니다.
  en: Stop a run just before a refund, then approve, edit or reject it, and compare that with approval by record.
takeaway:
  ko: 몇 초면 될 결정에는 실행을 멈추고, 며칠 걸릴 결정은 기록으로 남깁니다. 어느 쪽이든 사람이 고친 값도 코드가 다시 판정합니다.
  en: Pause the run for a decision that takes seconds, and file a record for one that takes days. Either way, code judges what the person changed.

steps:
  - id: stop
    title: {ko: 쓰기 직전에 멈추기, en: Stop before the write}
    explain:
      ko: >-
        레슨 8에서는 환불을 접수한 **뒤에** 사람이 봤습니다. 이번에는 `request_refund`에 `HumanInTheLoopMiddleware`를 겁니다.
        모델이 이 도구를 고르면 미들웨어가 `interrupt`를 부릅니다.
      en: >-
        In lesson 8 a person looked **after** the refund was filed. Now `HumanInTheLoopMiddleware` watches `request_refund`.
        When the model picks that tool, the middleware calls `interrupt`.
    do:
      - &paused
        say: &cracked
          ko: 텀블러 두 개 다 뚜껑이 깨져서 왔어요. 환불해 주세요.
          en: Both tumblers arrived with cracked lids. Please refund them.
        pause: true
    predict:
      question: {ko: "멈춘 순간에 기록은 몇 건일까요?", en: "How many records are there when it stops?"}
      about: records
      choices:
        - is: 0
          right: true
          why:
            ko: 모델은 호출을 적어 냈을 뿐이고, 도구는 아직 실행되지 않았습니다. 처리번호도 없습니다.
            en: The model has only written out a call. The tool has not run, and there is no reference number.
        - is: 1
          text: {ko: "1건, 승인대기", en: "1, awaiting approval"}
          why:
            ko: 그것은 기록으로 승인하는 방식입니다. 여기서는 기록이 아니라 실행이 기다립니다.
            en: That is approval by record. Here the run waits, not a record.
    expect:
      mentions: [[request_refund]]
      facts: {calls: 8}
    insight:
      ko: "`invoke`는 답변 대신 `__interrupt__`를 들고 돌아왔습니다. 하다 만 실행은 **체크포인터**(`SqliteSaver`)가 `thread_id`별로 보관하므로, 서버를 껐다 켜도 남습니다."
      en: "`invoke` came back with `__interrupt__` in place of an answer. A **checkpointer** (`SqliteSaver`) keeps the unfinished run under its `thread_id`, even across a restart."
    source: [haru/agents/pause.py:PauseBeforeRefunds, haru/agents/pause.py:build]

  - id: resume
    title: {ko: 이어서 실행하기, en: Resume}
    explain:
      ko: 이 요청은 멈추지 않으면 호출 10번이 듭니다. 8번째 호출 뒤에 멈춘 실행을 승인 담당자가 `Command(resume=…)`로 이어 갑니다.
      en: With no pause, this request takes 10 calls. The run stops after the 8th, and the approver lets it go on with `Command(resume=…)`.
    do:
      - *paused
      - resume: approve
    predict:
      question: {ko: "멈추기 전과 후를 합치면 몇 번 호출할까요?", en: "How many calls are there, before and after together?"}
      about: calls
      choices:
        - is: 8
          why:
            ko: 도구가 실행된 뒤에도 요청처리의 보고와 하루의 답변이 남아 있습니다.
            en: Once the tool has run, Actions still has to report, and Haru to answer.
        - is: 10
          right: true
          why:
            ko: 끝난 단계는 체크포인트에서 읽어 옵니다. 남은 2번만 새로 호출합니다.
            en: Finished steps are read from the checkpoint. Only the last 2 calls are made.
        - is: 18
          why:
            ko: 처음부터 다시 돌린다면, 모델이 승인받은 것과 다른 호출을 낼 수도 있습니다.
            en: If it began again, the model might write a different call from the one approved.
    expect:
      actions: [{type: 환불요청, status: 승인대기, refund_amount: 31800}]
    insight:
      ko: 트레이스에는 요청처리로 가는 위임이 또 나옵니다. LangGraph는 멈췄던 **노드를 첫 줄부터** 다시 실행하니, `interrupt` 앞에는 두 번 해도 되는 일만 두세요. 승인한 것은 호출이어서, 접수된 환불은 여느 때처럼 승인대기입니다.
      en: The trace shows the delegation to Actions again. LangGraph reruns the stopped **node from its first line**, so put nothing before `interrupt` that must not happen twice. Only the call was approved; the refund is filed to await the desk, as usual.
    source: [haru/agents/pause.py:PausingAgent.run]

  - id: edit
    title: {ko: 사람이 고치면 통과일까, en: "Does a person outrank the rules?"}
    explain:
      ko: 승인 담당자가 사진을 보니 뚜껑이 멀쩡합니다. 사유를 단순변심으로 **고쳐서** 실행을 이어 갑니다. 주문 표에서 텀블러를 받은 날을 보세요.
      en: The approver sees from a photo that the lids are fine, **edits** the reason to a change of mind, and lets the run go on. See in the table when the tumblers arrived.
    show: [orders]
    do:
      - *paused
      - {resume: edit, args: {reason_category: 단순변심}}
    predict:
      question: {ko: "어떻게 될까요?", en: "What happens?"}
      about: records
      choices:
        - is: 1
          text: {ko: 사람이 승인했으니 접수된다, en: "It is filed, since a person approved"}
          why:
            ko: 사람이 허락한 것은 도구를 부르는 일입니다. 규칙은 그 도구 안에 있습니다.
            en: The person allowed the tool to be called. The rules are inside that tool.
        - is: 0
          right: true
          text: {ko: 규칙이 거절한다, en: The rules refuse it}
          why:
            ko: 받은 지 26일째입니다. 상품하자라면 기간 안이지만 단순변심은 7일까지입니다.
            en: It is day 26. A defect would be in time, but a change of mind has 7 days.
    expect:
      mentions: [[7일, 7 days, 7-day]]
    insight:
      ko: 사람은 사실을 바로잡고, 그 사실로 무엇이 되는지는 코드가 정합니다. 승인 담당자가 기한을 외우고 있을 필요가 없습니다.
      en: The person puts the facts right, and code works out what follows. The approver need not know the time limits by heart.
    source: [haru/agents/pause.py:_decision]

  - id: reject
    title: {ko: 반려하면 무엇이 남나, en: What a rejection leaves behind}
    explain:
      ko: 승인 담당자가 호출을 반려합니다. 잠시 뒤, 같은 화면을 열어 두었던 동료가 승인을 누릅니다.
      en: The approver rejects the call. A moment later a colleague, who had the same screen open, approves it.
    do:
      - *paused
      - resume: reject
      - resume: approve
    predict:
      question: {ko: "장부에는 무엇이 남을까요?", en: "What is left in the records?"}
      about: status
      choices:
        - is: 승인대기
          text: {ko: 동료가 승인한 환불, en: The refund that the colleague approved}
          why:
            ko: 실행은 이미 끝나서 이어 갈 것이 없습니다. 둘이 동시에 누르는 경우는 Haru가 잠금으로 막습니다.
            en: The run has ended, so nothing waits. A lock stops two clicks at the same moment from both going through.
        - is: 반려
          text: {ko: 반려된 환불, en: A rejected refund}
          why:
            ko: 데스크에서 반려했다면 그렇습니다. 여기서는 도구가 실행된 적이 없습니다.
            en: It would be, at the desk. Here the tool never ran.
        - is: []
          right: true
          text: {ko: 아무것도 없다, en: Nothing}
          why:
            ko: 모델은 도구 결과 대신 반려되었다는 메시지를 받고, 고객에게 그렇게 전합니다.
            en: In place of the tool's result the model is told of the rejection, and tells the customer.
    expect:
      facts: {verdict: refused}
    insight:
      ko: 레슨 8에서는 반려가 기록에 남아 같은 요청을 다시 막았습니다. 멈춘 실행의 반려는 그 대화에만 남으므로, 규칙은 그런 일이 있었는지 모릅니다.
      en: In lesson 8 the rejection stayed on record, and stopped the same request next time. This one stays in its conversation alone, so the rules never learn of it.
    source: [haru/sandbox/pausing.py:PausedRun.resume]

  - id: your-review
    title: {ko: 내가 승인 담당자, en: Be the approver}
    explain:
      ko: 사진을 보니 뚜껑이 깨진 텀블러는 **하나뿐**입니다. 아래는 모델이 적어 낸 인자입니다. 사실에 맞게 고쳐서 실행을 이어 가세요.
      en: The photo shows that **only one** tumbler has a cracked lid. Below are the arguments as the model meant them. Make them true, and let the run go on.
    do:
      - *paused
      - {resume: edit, args: {reason_category: 상품하자, quantity: 2}}
    exercise:
      hint:
        ko: 금액을 적는 칸은 없습니다. 사유와 수량 가운데 사진과 다른 것만 고치세요.
        en: There is no field for the amount. Of reason and quantity, change only what the photo contradicts.
      solution:
        - *paused
        - {resume: edit, args: {reason_category: 상품하자, quantity: 1}}
    expect:
      actions: [{type: 환불요청, reason_category: 상품하자, quantity: 1, refund_amount: 15900}]
    insight:
      ko: 15,900원은 여러분도 모델도 적지 않았습니다. 사람이 고칠 수 있는 것은 도구의 인자뿐이고, 금액은 코드가 계산합니다.
      en: Neither you nor the model wrote 15,900 won. A person can edit only the tool's arguments, and code computes the amount.
    source: [haru/shop/fees.py:draft_action]

  - id: at-the-desk
    title: {ko: 멈추지 않고 고치기, en: The same correction with no pause}
    explain:
      ko: 이번에는 멈추지 않습니다. 환불은 두 개로 접수되고 고객은 처리번호를 받아 갑니다. 나중에 승인 담당자가 데스크에서 수량을 1로 정정하고 승인합니다.
      en: This time nothing pauses. The refund is filed for two, and the customer leaves with a number. Later, at the desk, the approver corrects the quantity to 1 and approves.
    do:
      - say: *cracked
      - {correct: A00001, reason_category: 상품하자, quantity: 1}
      - {decide: A00001, approve: true}
    predict:
      question: {ko: "승인되는 금액은 얼마일까요?", en: "What amount is approved?"}
      about: amount
      choices:
        - is: 31800
          text: {ko: "고객이 안내받은 31,800원", en: "31,800 won, as the customer was told"}
          why:
            ko: 그 안내는 “승인하면”이라는 조건부였습니다. 승인 전의 기록은 정정할 수 있습니다.
            en: That answer depended on approval. Until then, the record can be corrected.
        - is: 15900
          right: true
          why:
            ko: 규칙이 접수한 날을 기준으로 다시 판정하고 계산합니다. 고치기 전의 값도 같은 기록에 남습니다.
            en: The rules judge it again as of the day it was filed. The earlier version stays in the same record.
    expect:
      actions: [{action_id: A00001, status: 승인완료, quantity: 1}]
    insight:
      ko: 정정에도 승인에도 모델 호출은 없었습니다. 대신 고객은 처음에 다른 금액을 들었습니다. 멈추는 방식에서는 고친 뒤의 금액만 듣습니다.
      en: Neither the correction nor the approval took a model call. But the customer first heard another amount. With a pause, they hear only the corrected one.
    source: [haru/service/desk.py:Desk.correct]

  - id: which
    title: {ko: "멈출까, 기록으로 남길까", en: "Pause, or file a record?"}
    explain:
      ko: |
        승인 담당자가 금요일에 퇴근해서 월요일에 돌아온다고 해 봅시다.

        | 그동안 | 멈춘 실행 | 기록 |
        |---|---|---|
        | 고객은 | 답을 못 받고 기다립니다 | 처리번호를 받았습니다 |
        | 고객이 또 말을 걸면 | 기다리던 호출이 버려집니다 | 대화가 이어집니다 |
        | 그래프를 고쳐 배포하면 | 이어지지 않을 수 있습니다 | 상관없습니다 |

        그래서 Haru의 채팅은 기록을 씁니다. 멈춤은 “이 메일을 보낼까요?”처럼 **사람이 화면 앞에 있을 때** 맞습니다.
        **샌드박스 → 멈추고 승인받기**에서 멈춘 채로 새로 고침해 보세요.
      en: |
        Suppose that the approver leaves on Friday and is back on Monday.

        | Meanwhile | A paused run | A record |
        |---|---|---|
        | The customer | Waits, with no answer | Has a reference number |
        | If they write again | The waiting call is dropped | The conversation goes on |
        | If you ship a changed graph | It may not resume | Unaffected |

        So Haru's chat files records. A pause fits when **the person is at the screen**, as with “Shall I send this email?”
        Under **Sandbox → Pause for a person**, try a reload while a run is paused.
