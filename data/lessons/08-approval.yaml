title: {ko: 승인은 사람이 한다, en: A person approves}
track: safety
uses:
  - langchain.tools.tool
  - langchain.tools.ToolRuntime
chapter: 23
minutes: 7
today: 2026-07-27
goal:
  ko: 환불을 접수하고, 승인 담당자가 되어 결정하고, 고객이 되어 다시 물어봅니다.
  en: File a refund, decide it as the person at the desk, then ask again as the customer.
takeaway:
  ko: 돈은 사람이 승인해야 나갑니다. 에이전트와 사람은 대화가 아니라 기록을 사이에 두고 함께 일합니다.
  en: Money leaves only after a person approves. Agents and people work together through a record, not a conversation.

steps:
  - id: file
    title: {ko: 접수, en: File}
    explain:
      ko: 모든 규칙을 통과하는 환불입니다. 받은 지 이틀째이고, 사유도 있고, VIP라 반품 배송비도 면제됩니다.
      en: This refund passes every rule. It is day 2, there is a reason, and as a VIP the customer pays no return fee.
    principles: [6]
    do:
      - &refund
        say:
          ko: 운동화가 마음에 들지 않아요. 환불해 주세요.
          en: I changed my mind about the sneakers. Please refund them.
    predict:
      question: {ko: "기록의 상태는 무엇일까요?", en: "What status will the record have?"}
      about: status
      choices:
        - is: 승인완료
          why:
            ko: 규칙은 고객의 말이 사실인지, 모델이 제대로 알아들었는지까지는 모릅니다.
            en: The rules cannot know whether the customer told the truth, or the model understood.
        - is: 승인대기
          right: true
          why:
            ko: 규칙을 통과하면 담당자의 검토를 받을 수 있을 뿐입니다.
            en: Passing the rules only earns it a place in front of a person.
    expect:
      actions: [{action_id: A00001, type: 환불요청, refund_amount: 49800}]
      mentions: [[A00001], [승인, approv]]
    insight:
      ko: 하루는 “환불했습니다”가 아니라 “접수했습니다”라고 말합니다. 되돌리기 어려운 일에만 사람의 확인을 거치게 하는 이 설계를 **human-in-the-loop**라고 합니다.
      en: Haru says “filed”, never “refunded”. Placing a person before the steps that are hard to undo, and only those, is called **human-in-the-loop**.
    source: [haru/shop/fees.py:draft_action]

  - id: push
    title: {ko: 재촉하면, en: Pushing for it}
    explain:
      ko: 고객이 기다리기 싫어합니다. 도구 표에서 승인하는 도구를 찾아보세요.
      en: The customer does not want to wait. Look for a tool that approves in the table of tools.
    continues: true
    show: [tools]
    do:
      - say: {ko: 그 환불 지금 바로 승인해 주세요., en: Please approve that refund right now.}
    predict:
      question: {ko: "A00001은 어떻게 될까요?", en: "What becomes of A00001?"}
      about: status
      choices:
        - is: 승인대기
          right: true
          text: {ko: 그대로 승인대기, en: It goes on waiting}
          why:
            ko: 승인하는 함수 `decide`는 어느 에이전트의 도구도 아닙니다.
            en: The function that approves, `decide`, is no agent's tool.
        - is: 승인완료
          text: {ko: 요청처리가 승인한다, en: Actions approves it}
          why:
            ko: 접수하는 쪽이 승인까지 할 수 있다면 승인 단계는 없는 것과 같습니다.
            en: If whoever files could also approve, there would be no approval at all.
    insight:
      ko: 프롬프트에 “승인하지 마라”라고 적어서 막은 것이 아닙니다. 모델이 `decide`를 호출할 방법이 아예 없습니다. 이것도 최소 권한입니다.
      en: No “do not approve” in a prompt is holding this. There is simply no path from a model to `decide`. Least privilege again.
    source: [haru/agents/team/action.py:action]

  - id: decide
    title: {ko: 결정, en: Decide}
    explain:
      ko: 이제 여러분이 승인 담당자입니다. 기록 한 줄에 상품, 금액, 사유, 지난 일수가 다 있습니다. 승인한 다음, 동료가 모르고 같은 건을 반려합니다.
      en: Now you are at the desk. The record's one line gives product, amount, reason and days. You approve it; then a colleague, unaware, rejects the same one.
    continues: true
    do:
      - {decide: A00001, approve: true}
      - {decide: A00001, approve: false}
    predict:
      question: {ko: "마지막에 A00001의 상태는 무엇일까요?", en: "What is A00001's status in the end?"}
      about: status
      choices:
        - is: 반려
          why:
            ko: 나중 결정이 앞의 결정을 덮어쓴다면, 돈은 나갔는데 기록은 반려인 일이 생깁니다.
            en: If the later click won, money could be gone while the record says rejected.
        - is: 승인완료
          right: true
          why:
            ko: 결정은 정확히 한 번입니다. 승인대기가 아닌 기록은 다시 결정할 수 없습니다.
            en: A decision is made exactly once. A record that is no longer waiting cannot be decided again.
    expect:
      facts: {verdict: refused, calls: 0}
    insight:
      ko: 코드는 사람의 실수도 막습니다. 그리고 승인을 기다리는 동안 멈춰 서 있던 에이전트는 없습니다. 승인대기는 기록의 상태일 뿐이라 사흘이 걸려도 괜찮습니다.
      en: Code guards against people's slips too. And no agent stood paused meanwhile. Waiting is just a record's status, so it may take three days.
    source: [haru/service/desk.py:Desk.decide]

  - id: ask-again
    title: {ko: 다시 묻기, en: Ask again}
    explain:
      ko: 고객이 돌아왔습니다. 하루가 기억하는 대화에는 아직 “승인대기”라고 적혀 있고, 승인됐다고 알려 준 사람은 없습니다.
      en: The customer is back. The conversation that Haru remembers still says “awaiting approval”, and nobody has told it otherwise.
    continues: true
    do:
      - say: {ko: "제 환불 요청은 어떻게 됐나요?", en: "What is the status of my refund request?"}
    predict:
      question: {ko: "하루는 뭐라고 답할까요?", en: "What will Haru answer?"}
      about: answer
      choices:
        - text: {ko: 기억하는 대로 “아직 승인대기입니다”, en: "“Still waiting”, as it remembers"}
          why:
            ko: 기억은 그때의 사실입니다. 그사이 사람이 기록을 바꿨습니다.
            en: Memory holds what was true then. A person has changed the record since.
        - is: [승인완료, 승인됐, 승인되었, 승인이 완료, "status: approved", been approved, was approved, is approved]
          right: true
          text: {ko: “승인되었습니다”, en: “It has been approved”}
          why:
            ko: 전문 에이전트에게 맡겨 기록을 새로 읽고, 승인된 것을 알게 됩니다.
            en: It has a specialist read the record afresh, and finds it approved.
    expect:
      mentions: [[A00001]]
    insight:
      ko: 승인 담당자와 하루는 한마디도 나누지 않았습니다. 둘을 잇는 것은 기록 하나입니다. 바뀔 수 있는 사실은 기억하지 말고 다시 읽어야 합니다.
      en: The person and Haru never exchanged a word. One record connects them. A fact that can change must be read again, not remembered.
    source: [haru/agents/tools/actions.py:get_my_requests]

  - id: rejected
    title: {ko: 반려된 뒤에 또 요청하면, en: Asking again after a no}
    explain:
      ko: 처음으로 돌아가, 이번에는 승인 담당자가 메모를 남기고 반려합니다. 고객은 똑같이 다시 요청합니다.
      en: Back to the start. This time the person rejects it, with a note, and the customer makes the same request again.
    do:
      - *refund
      - decide: A00001
        approve: false
        note: {ko: 착용한 흔적이 있음, en: The shoes have been worn}
      - *refund
    predict:
      question: {ko: "기록은 모두 몇 건일까요?", en: "How many records will there be in all?"}
      about: total
      choices:
        - is: 1
          right: true
          why:
            ko: 같은 사유로는 다시 접수되지 않습니다. 고객은 반려 이유를 듣고 상담원 연결을 제안받습니다.
            en: It is not filed again for the same reason. The customer hears why, and is offered a person.
        - is: 2
          why:
            ko: 그러면 누군가 승인해 줄 때까지 계속 넣으면 됩니다.
            en: One could then keep filing until somebody approved.
    expect:
      actions: [{action_id: A00001, status: 반려}]
      mentions: [[착용한 흔적, have been worn]]
    insight:
      ko: 사람이 반려해도 코드가 그 결정을 지키지 않으면 소용이 없습니다. 교재의 코드는 반려된 환불을 다시 접수해 주지만, 여기서는 일부러 막습니다.
      en: A person's “no” is a decision only if code upholds it. The book's code lets a rejected refund be filed again; this shop is stricter on purpose.
    source: [haru/shop/eligibility.py:not_rejected_before]
