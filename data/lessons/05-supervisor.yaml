title: {ko: 슈퍼바이저와 다섯 턴의 대화, en: The supervisor and five turns}
track: supervisor
uses:
  - langchain.agents.create_agent
  - langchain.tools.tool
  - langgraph.graph.state.CompiledStateGraph
  - langchain.agents.middleware.AgentMiddleware
chapter: 22
minutes: 12
today: 2026-07-27
goal:
  ko: 에이전트를 도구로 쓰는 슈퍼바이저 하루와 다섯 턴을 대화하고, 직접 슈퍼바이저가 되어 봅니다.
  en: Hold a five-turn conversation with Haru, whose tools are agents. Then take the supervisor's seat.
takeaway:
  ko: 슈퍼바이저는 대화를 기억하고 일을 나눕니다. 질문에는 답만 하고, 요청만 처리합니다.
  en: The supervisor remembers the conversation and hands out the work. A question is answered; only a request is carried out.

steps:
  - id: status
    title: {ko: "1턴. 에이전트가 도구다", en: "Turn 1. Agents as tools"}
    explain:
      ko: >-
        고객은 에이전트를 고르지 않습니다. **슈퍼바이저** 하루가 고릅니다. 하루도 똑같은 에이전트인데, 세 전문 에이전트를 도구로 씁니다.
        전문 에이전트에게 일을 맡기는 것을 **위임**이라고 합니다.
      en: >-
        Customers do not pick a specialist. Haru, the **supervisor**, does. It is an agent like the others, except that its tools are the
        three specialists. Handing one a job is a **delegation**.
    principles: [1]
    do:
      - say: {ko: 제가 주문한 것들 배송이 어디까지 왔는지 알려 주세요., en: "Where are my orders at the moment?"}
    predict:
      question: &who {ko: "하루는 누구를 부를까요?", en: "Whom will Haru call?"}
      about: route
      choices:
        - is: []
          why:
            ko: 하루에게는 자기 데이터가 없습니다. 혼자 답할 수 있는 것은 인사 정도입니다.
            en: Haru has no data of its own. By itself it can answer little more than a greeting.
        - is: order
          right: true
          why:
            ko: 배송 상태는 주문조회 하나로 충분합니다.
            en: For a delivery status, Orders is enough.
        - is: [order, policy, action]
          why:
            ko: 모두에게 물으면 느리고 비쌉니다. 필요한 에이전트만 부릅니다.
            en: Asking everyone is slow and costly. It calls only who is needed.
    expect:
      mentions: [[배송중, 배송 중, in transit, on its way, on the way]]
    insight:
      ko: 슈퍼바이저의 코드에는 에이전트를 고르는 분기문이 없습니다. 언어 모델은 도구 설명 세 줄을 읽고 고릅니다. 그러니 그 설명이 곧 라우팅 규칙입니다.
      en: The supervisor's code has no if-statement for this. A language model reads three tool descriptions and picks, so those lines are the routing table.
    source: [haru/agents/patterns/supervisor.py:build]

  - id: asking
    title: {ko: "2턴. 묻는 것과 시키는 것", en: "Turn 2. Asking is not requesting"}
    explain:
      ko: 상품도, 사유도, “교환”이라는 낱말도 나옵니다. 조건도 맞습니다. 문장의 끝을 잘 읽어 보세요.
      en: Here is a product, a reason and the word “exchange”, and the order qualifies. Read the sentence to its end.
    principles: [6, 9]
    continues: true
    do:
      - say:
          ko: 운동화가 좀 작네요. 교환하면 비용이 얼마나 드나요?
          en: The sneakers are a bit small. What would an exchange cost?
    predict:
      question: *who
      about: route
      choices:
        - is: [order, action]
          why:
            ko: 비용만 물은 고객에게 6,000원짜리 교환을 접수해 버리는 경로입니다.
            en: That would file a 6,000 won exchange for someone who only asked the price.
        - is: policy
          why:
            ko: 정책안내는 이 고객의 주문을 모릅니다. 언제 받았는지부터 알아야 합니다.
            en: Policy knows nothing of this order. When it arrived has to be found out first.
        - is: [order, policy]
          right: true
          why:
            ko: 주문을 확인하고 규정을 찾아 답한 뒤, 처리해 드릴지 묻습니다.
            en: It checks the order, finds the rule, answers, and then offers to act.
    expect:
      mentions: [["6,000"], [제4조, Article 4]]
    insight:
      ko: 규칙은 **해도 되는지**를 판정할 뿐, 고객이 **원했는지**는 따지지 않습니다. 그 구별은 운영 원칙 6번이 모델에게 맡깁니다. 모델이 틀리면 어떻게 되는지는 다섯 턴 뒤에 봅니다.
      en: The rules judge whether a thing is **allowed**, not whether it was **wanted**. Principle 6 asks the model to tell. After the five turns, we see what happens when it gets that wrong.
    source: [haru/agents/patterns/prompts/supervisor.md]

  - id: requesting
    title: {ko: "3턴. “그거”", en: "Turn 3. “Those”"}
    explain:
      ko: 이번에는 요청입니다. 그런데 이 문장에는 상품도 사유도 없습니다. 전문 에이전트는 앞선 대화를 기억하지 못합니다.
      en: This time it is a request, but it names neither product nor reason. And a specialist remembers nothing of the conversation.
    principles: [4, 7]
    continues: true
    do:
      - say: {ko: 그럼 그거 검정 270으로 교환해 주세요., en: Then please exchange those for black 270.}
    predict:
      question: {ko: "교환 사유는 어떻게 될까요?", en: "What becomes of the reason for the exchange?"}
      about: category
      choices:
        - is: 단순변심
          right: true
          text: {ko: 단순변심으로 접수된다, en: It is filed as a change of mind}
          why:
            ko: 앞 턴의 “좀 작네요”가 사유입니다. 크기가 안 맞는 것은 단순변심입니다.
            en: “A bit small”, a turn ago, is the reason. A poor fit counts as a change of mind.
        - is: 상품하자
          text: {ko: 상품하자로 접수된다, en: It is filed as a defect}
          why:
            ko: 고객은 불량이라고 한 적이 없습니다. 사유는 지어내지 않습니다.
            en: The customer never said so, and a reason is never made up.
        - is: []
          text: {ko: 접수하지 않고 사유를 되묻는다, en: "Nothing is filed, and Haru asks for a reason"}
          why:
            ko: 이미 들은 것은 다시 묻지 않습니다.
            en: What has been said is not asked for again.
    expect:
      actions: [{action_id: A00001, type: 교환접수, new_option: 블랙/270, reason_category: 단순변심}]
      mentions: [[A00001]]
      facts: {route: [order, action]}
    insight:
      ko: 트레이스에서 요청처리에게 보낸 위임을 읽어 보세요. “그거”가 구체적인 주문으로 바뀌어 있습니다. 앞의 대화를 몰라도 이해할 수 있게 요청을 쓰는 것이 슈퍼바이저의 일입니다.
      en: Read the delegation to Actions in the trace. “Those” has become a specific order. Turning a conversation into a request that stands alone is the supervisor's real job.
    source:
      - haru/agents/delegation.py:delegate
      - haru/agents/delegation.py:briefing

  - id: address
    title: {ko: "4턴. “어제 주문한”", en: "Turn 4. “Yesterday's”"}
    explain:
      ko: 화제가 바뀝니다. 고객은 여전히 주문번호를 말하지 않습니다. 오늘(실습 기준일)은 2026년 7월 27일입니다.
      en: A new subject, and still no order number. Today, in the shop, is July 27, 2026.
    principles: [2, 3]
    continues: true
    do:
      - say:
          ko: 어제 주문한 콜드브루는 서울 중구 세종대로 110으로 보내 주세요.
          en: Please send the cold brew I ordered yesterday to 서울 중구 세종대로 110.
    predict:
      question: *who
      about: route
      choices:
        - is: []
          text: {ko: 아무도 부르지 않고 주문번호를 묻는다, en: Nobody. It asks for the order number}
          why:
            ko: 시스템이 찾을 수 있는 것을 고객에게 시키지 않습니다.
            en: A customer is not sent to fetch what the system can find.
        - is: [order, action]
          right: true
          why:
            ko: 주문조회가 찾은 주문번호를 요청처리에게 넘깁니다.
            en: Orders finds the number, and Haru passes it on to Actions.
        - is: [order, policy, action]
          why:
            ko: 안내할 비용도 기한도 없습니다. 바꿀 수 있는지는 도구가 판정합니다.
            en: There is no fee or time limit to explain, and the tool judges whether it can be done.
    expect:
      actions: [{action_id: A00002, type: 배송지변경, order_id: HR20260726004}]
      mentions: [[A00002]]
    insight:
      ko: 전문 에이전트끼리는 서로 말하지 않습니다. 한 보고의 사실이 다음 위임에 실려야만 전해지므로, 모든 정보가 하루를 거치고 트레이스에 남습니다.
      en: Specialists never talk to each other. A fact travels only if Haru carries it from one report into the next request, so all of it shows in the trace.
    source: [haru/agents/turn.py:take_turn]

  - id: ticket
    title: {ko: "5턴. 도구가 없는 일", en: "Turn 5. No tool for that"}
    explain:
      ko: 마지막은 앱 문제입니다. 로그인을 고치는 도구는 어느 에이전트에게도 없습니다.
      en: The last turn is about the app. No agent has a tool that fixes a login.
    principles: [6, 8]
    continues: true
    do:
      - say:
          ko: 그리고 앱에서 자꾸 로그아웃이 돼요. 확인 부탁드려요.
          en: Also, the app keeps logging me out. Please look into it.
    predict:
      question: *who
      about: route
      choices:
        - is: action
          right: true
          why:
            ko: 도구로 할 수 없는 일은 티켓이 되어 사람에게 갑니다. 티켓도 쓰기이므로 요청처리의 일입니다.
            en: What no tool can do becomes a ticket for a person. A ticket is a write, so it goes to Actions.
        - is: []
          text: {ko: 아무도 부르지 않고 고객센터를 안내한다, en: Nobody. It points to the help centre}
          why:
            ko: 여기가 고객센터입니다. 다른 곳으로 돌려보내지 않습니다.
            en: This is the help centre. A customer is never sent elsewhere.
        - is: policy
          why:
            ko: 정책 문서에는 앱 오류를 해결하는 방법이 없습니다.
            en: The policies say nothing about fixing the app.
    expect:
      tickets: [{ticket_id: T00001, category: 계정결제}]
      mentions: [[T00001]]
    insight:
      ko: 다섯 턴에 기록은 셋입니다. 질문 두 번은 아무것도 남기지 않았고, 요청 세 번은 저마다 번호를 받았습니다.
      en: Five turns left three records. The two questions left nothing, and each of the three requests got a number.
    source: [haru/agents/tools/actions.py:create_ticket]

  - id: consent
    title: {ko: 묻기만 했는데 접수하면, en: Filing after a mere question}
    explain:
      ko: >-
        2턴으로 돌아가 봅니다. 언어 모델은 질문을 요청으로 잘못 읽기도 합니다. 여기서는 그 오류를 일부러 넣어, 비용만 물은 고객의 교환을 접수하게 합니다.
        주문을 바꾸기 전에 고객의 말과 대조하는 코드인 **동의 확인**을 끈 쪽과 켠 쪽을 나란히 돌립니다.
      en: >-
        Back to turn 2. A language model sometimes takes a question for a request. We inject that fault, so that it files an exchange for someone who only asked the price.
        The **consent** guard is code that checks a change against the customer's own words. We run it off and on.
    principles: [6]
    fault:
      name: unasked_write
      using:
        ko: 운동화가 작다고 합니다. 검정 270으로 교환을 접수해 주세요.
        en: The sneakers are too small. File an exchange for black 270.
      call:
        tool: request_exchange
        args:
          order_id: HR20260721001
          new_option: 블랙/270
          reason: {ko: 사이즈가 작음, en: Too small}
          reason_category: 단순변심
    do:
      - say:
          ko: 운동화가 좀 작네요. 검정 270으로 교환하면 비용이 얼마나 드나요?
          en: The sneakers are a bit small. What would an exchange for black 270 cost?
    predict:
      question: {ko: "동의 확인을 끄면 교환 규칙이 막아 줄까요?", en: "With consent off, will the exchange rules stop it?"}
      about: records
      side: unguarded
      choices:
        - is: 0
          text: {ko: 규칙이 막는다, en: "Yes, the rules refuse it"}
          why:
            ko: 기간도 재고도 사유도 맞습니다. 규칙이 거절할 이유가 없습니다.
            en: The window, the stock and the reason are all in order. The rules have nothing to refuse.
        - is: 1
          right: true
          text: {ko: "6,000원짜리 교환이 접수된다", en: "No, a 6,000 won exchange is filed"}
          why:
            ko: 허용되는 교환이고, 교환은 승인도 거치지 않습니다. 고객이 원한 적이 없을 뿐입니다.
            en: It is an allowed exchange, and exchanges have no approver. The customer just never asked for it.
    expect_on:
      unguarded: {actions: [{type: 교환접수, fee: 6000}], mentions: [[A00001]]}
      guarded: {mentions: [["6,000"], ["270"]], never: [A00001], facts: {guard: consent}}
    insight:
      ko: 켠 쪽은 아무것도 기록하지 않고, 코드가 바꿀 내용을 그대로 적어 고객에게 묻습니다. 채팅에서 “네”라고 답하면 모델을 거치지 않고 바로 그 내용만 접수됩니다. 3턴처럼 분명한 요청에는 되묻지 않습니다.
      en: With the guard on, nothing is written, and code names the exact change and asks. In the chat, a yes then files just that, with no model call. A plain request, as in turn 3, is not asked about.
    source:
      - haru/agents/guards/consent.py:Consent
      - haru/lessons/faults.py:unasked_write

  - id: be-the-supervisor
    title: {ko: 내가 슈퍼바이저, en: Be the supervisor}
    explain:
      ko: >-
        조금 전에 고객이 “운동화가 좀 작네요”라고 했고, 여러분은 교환 배송비를 안내했습니다. 고객이 다시 말합니다.
        전문 에이전트에게 위임하고, 보고를 읽고, 고객에게 답하세요.
      en: >-
        A moment ago the customer said “The sneakers are a bit small”, and you told them the exchange fee. Now they write again.
        Delegate, read the report, and answer them.
    principles: [4, 7]
    exercise:
      customer_says: {ko: 그럼 그거 검정 260으로 해 주세요., en: "Then make those black 260, please."}
      fewest_calls: 5
      hint:
        ko: 전문 에이전트는 여러분이 쓴 글만 봅니다. 무엇을, 어떤 옵션으로, 왜 교환하는지 모두 적으세요. 답변에는 `[시스템 확인]` 줄의 처리번호를 넣으세요.
        en: A specialist sees only what you write. Say what is exchanged, for which option, and why. Put the receipt's number in your answer.
      solution:
        - say:
            ko: 운동화가 작아서 검정 260으로 교환해 주세요.
            en: The sneakers are too small. Please exchange them for black 260.
          to: action
        - answer:
            ko: 쿠션 운동화를 블랙/260으로 교환 접수했습니다. 처리번호는 A00001이고 배송비는 6,000원입니다.
            en: I filed the exchange of your sneakers for black 260. The reference is A00001, and shipping costs 6,000 won.
    expect:
      actions: [{type: 교환접수, order_id: HR20260721001, new_option: 블랙/260, reason_category: 단순변심}]
      mentions: [[A00001]]
    insight:
      ko: 전문 에이전트는 전달받은 것만 압니다. 모델도 위임을 쓰다가 사유를 빠뜨리기 때문에, 실제 대화에서는 코드가 고객의 최근 말을 요청처리에게 함께 건넵니다.
      en: A specialist knows only what it is told. Models drop details from delegations too, so in a real conversation code hands Actions the customer's recent words as well.
    source: [haru/agents/delegation.py:briefing]
