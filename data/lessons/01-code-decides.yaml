title: {ko: 판정은 코드가 한다, en: Code decides}
track: specialists
uses:
  - langchain.tools.tool
  - langchain.tools.ToolRuntime
chapter: 21
minutes: 7
today: 2026-07-27
goal:
  ko: 모델 없이 도구만 불러 보며, 되는지 안 되는지를 누가 정하는지 확인합니다.
  en: Call the tools with no model at all, and see who says yes or no.
takeaway:
  ko: 모델은 도구와 인자를 고를 뿐입니다. 가능 여부, 금액, 처리번호는 코드가 정합니다.
  en: A model only picks a tool and its arguments. Eligibility, money and record numbers come from code.

steps:
  - id: address
    title: {ko: 도구는 그냥 함수다, en: A tool is just a function}
    explain:
      ko: >-
        에이전트는 **도구**를 골라 쓰는 언어 모델입니다. 먼저 모델 없이 도구만 살펴봅시다.
        고객 김도윤 님이 어젯밤에 주문한 콜드브루(HR20260726004)의 배송지를, 함수를 직접 불러 바꿔 봅니다.
      en: >-
        An agent is a language model that picks **tools** to use. Put the model aside for now and look at a tool.
        Our customer, 김도윤, ordered cold brew last night (HR20260726004). We call the function ourselves to change its address.
    show: [orders]
    do: &cold_brew
      - tool: change_shipping_address
        args: {order_id: HR20260726004, new_address: 서울 중구 세종대로 110}
    predict:
      question: {ko: "모델이 없는데, 어떻게 될까요?", en: "With no model involved, what happens?"}
      about: status
      choices:
        - is: []
          text: {ko: 판단할 모델이 없어 아무 일도 없다, en: "Nothing, as there is no model to judge it"}
          why:
            ko: 규칙은 프롬프트가 아니라 함수 안에 있습니다. 누가 불러도 똑같이 동작합니다.
            en: The rules are inside the function, not in a prompt. It behaves the same whoever calls it.
        - is: 완료
          right: true
          text: {ko: 배송지가 바뀌고 기록이 남는다, en: "The address changes, and a record is made"}
          why:
            ko: 아직 발송 전(결제완료)이고 주소 형식도 맞으므로 코드가 통과시킵니다.
            en: The order has not shipped and the address is plausible, so the code lets it through.
        - is: 승인대기
          text: {ko: 사람의 승인을 기다린다, en: It waits for a person's approval}
          why:
            ko: 승인은 돈이 나가는 환불과 취소에만 필요합니다. 배송지는 되돌릴 수 있습니다.
            en: Only refunds and cancellations wait, because money leaves. An address can be changed back.
    expect:
      actions: [{action_id: A00001, type: 배송지변경, status: 완료}]
      facts: {calls: 0}
    insight:
      ko: 처리번호 A00001은 코드가 기록을 저장하면서 붙였습니다. 그러니 진짜 번호가 있다는 것은 정말 처리됐다는 증거입니다.
      en: Code gave out the number A00001 as it stored the record. So a real number is proof that the work was done.
    source:
      - haru/agents/tools/actions.py:change_shipping_address
      - haru/shop/eligibility.py:judge

  - id: in-transit
    title: {ko: "같은 함수, 다른 주문", en: "Same function, another order"}
    explain:
      ko: 이번에는 이어폰(HR20260725002)을 같은 주소로 보내 봅니다. 주문 표에서 이어폰의 상태를 먼저 확인하세요.
      en: Now send the earphones (HR20260725002) to the same address. Check their status in the table of orders first.
    continues: true
    show: [orders]
    do:
      - tool: change_shipping_address
        args: {order_id: HR20260725002, new_address: 서울 중구 세종대로 110}
    predict:
      question: {ko: "실행하고 나면 기록은 모두 몇 건일까요?", en: "How many records will there be in all?"}
      about: total
      choices:
        - is: 1
          right: true
          text: {ko: "1건. 거절되고 아무것도 남지 않는다", en: "One. It is refused and leaves nothing"}
          why:
            ko: 이어폰은 이미 배송중입니다. 첫 번째로 어긋난 규칙에서 검사가 멈춥니다.
            en: The earphones are in transit. Checking stops at the first rule that fails.
        - is: 2
          text: {ko: "2건. A00002가 생긴다", en: "Two. A00002 is made"}
          why:
            ko: 기록은 모든 규칙을 통과한 뒤에만 생깁니다. 거절에는 번호가 없습니다.
            en: A record is made only after every rule holds. A refusal has no number.
    expect:
      facts: {verdict: in_transit}
    insight:
      ko: 거절은 예외가 아니라 `ok=False`와 이유를 담은 평범한 결과입니다. 그래서 모델이 읽고 고객에게 설명할 수 있습니다.
      en: A refusal is not an exception but an ordinary result, `ok=False` with a reason. That lets a model read it and explain it.
    source:
      - haru/shop/eligibility.py:before_shipping
      - haru/shop/eligibility.py:RULES

  - id: again
    title: {ko: 두 번 부르면, en: Calling it twice}
    explain:
      ko: 모델은 같은 도구를 두 번 부르기도 하고, 고객은 같은 말을 두 번 하기도 합니다. 콜드브루 요청을 그대로 한 번 더 보냅니다.
      en: Models sometimes call a tool twice, and customers repeat themselves. We send the cold brew request again, unchanged.
    continues: true
    do: *cold_brew
    predict:
      question: {ko: "도구는 뭐라고 답할까요?", en: "What does the tool answer?"}
      about: verdict
      choices:
        - is: allowed
          text: {ko: 새 번호 A00002로 또 처리한다, en: "It does it again, as A00002"}
          why:
            ko: 이것이 환불이었다면 같은 돈이 두 번 나갑니다.
            en: Had this been a refund, the same money could have been paid out twice.
        - is: same_address
          text: {ko: 안 된다고 거절한다, en: It refuses}
          why:
            ko: 고객이 원한 변경은 이미 끝났습니다. 실패라고 답하면 모델이 다른 방법을 찾아 헤맵니다.
            en: What the customer wants is already done. Call it a failure, and a model goes looking for another way.
        - is: repeated
          right: true
          text: {ko: 이미 있는 A00001을 돌려준다, en: It returns the existing A00001}
          why:
            ko: 같은 요청에는 같은 기록을 돌려주고, 새로 만들지 않았다고 알립니다.
            en: The same request gets the same record back, and is told that nothing new was made.
    expect:
      mentions: [[A00001]]
    insight:
      ko: 여러 번 불러도 결과가 한 번과 같은 성질을 **멱등성**이라고 합니다. 교재의 코드는 배송지 변경을 다시 기록하지만, 여기서는 일부러 더 엄격하게 막습니다.
      en: Calling twice does no more than calling once, which is called **idempotence**. The book's code records a repeated address change again; this shop is stricter on purpose.
    source: [haru/shop/eligibility.py:address_is_new]

  - id: fee
    title: {ko: 돈 계산도 코드가, en: Code does the sums}
    explain:
      ko: 이틀 전에 받은 운동화가 작아서 교환합니다. 배송비는 편도 3,000원이고, VIP인 김도윤 님은 반품 배송비를 월 1회 면제받습니다. 인자 어디에도 금액이 없다는 점을 눈여겨보세요.
      en: The sneakers arrived two days ago and are too small, so we exchange them. Shipping is 3,000 won each way, and as a VIP, 김도윤 has one free return a month. Notice that no argument is an amount.
    do:
      - tool: request_exchange
        args:
          order_id: HR20260721001
          new_option: {ko: 검정 270, en: black 270}
          reason: {ko: 사이즈가 작아요, en: They are too small}
          reason_category: 단순변심
    predict:
      question: {ko: "기록에 적힐 배송비는 얼마일까요?", en: "What shipping fee goes on the record?"}
      about: fee
      choices:
        - is: 0
          why:
            ko: VIP의 월 1회 면제는 **반품** 배송비에만 적용됩니다. 사람도 모델도 헷갈리기 쉬운 대목입니다.
            en: A VIP's monthly waiver covers **returns** only. People and models both mix that up.
        - is: 3000
          why:
            ko: 3,000원은 편도인 반품 배송비입니다. 교환은 상품이 갔다가 다시 오므로 왕복입니다.
            en: That is the one-way fee for a return. An exchange travels both ways.
        - is: 6000
          right: true
          why:
            ko: 단순변심 교환은 등급과 관계없이 왕복 6,000원입니다(제4조).
            en: A change-of-mind exchange costs the round trip, whatever the grade (Article 4).
    expect:
      actions: [{type: 교환접수, new_option: 블랙/270, fee: 6000}]
    insight:
      ko: 금액을 넘길 인자가 없으니 모델이 금액을 틀리게 기록할 길도 없습니다. "검정 270"을 카탈로그의 블랙/270으로 맞춘 것도 코드입니다.
      en: With no argument for the fee, a model has no way to record a wrong one. Code also matched "black 270" to the catalogue's 블랙/270.
    source: [haru/shop/fees.py:draft_action]

  - id: your-call
    title: {ko: 직접 모델이 되어 보기, en: Be the model}
    explain:
      ko: >-
        이제 인자를 여러분이 고릅니다. 고객이 말합니다. “6월 말에 산 텀블러가 둘 다 물이 새요. 환불해 주세요.”
        아래 호출은 거절됩니다. **환불 요청이 접수되도록** 고쳐 보세요.
      en: >-
        Now you pick the arguments. The customer says, “Both tumblers I bought in late June leak. Please refund them.”
        The call below is refused. Fix it so that **a refund request is filed**.
    show: [orders]
    do:
      - tool: request_refund
        args:
          order_id: HR20260628003
          reason: &leak {ko: 물이 새요, en: They leak}
          reason_category: 단순변심
    exercise:
      hint:
        ko: 받은 지 26일째입니다. 단순변심은 7일, 상품하자는 30일까지 됩니다. 물이 새는 것은 어느 쪽일까요?
        en: It is day 26. A change of mind has 7 days and a defect has 30. Which one is a leak?
      solution:
        - tool: request_refund
          args: {order_id: HR20260628003, reason: *leak, reason_category: 상품하자}
    expect:
      actions: [{type: 환불요청, order_id: HR20260628003, status: 승인대기}]
    insight:
      ko: 코드는 날짜를 셀 수 있지만 정말 물이 새는지는 모릅니다. 고객의 말을 듣고 사유를 분류하는 것이 모델의 일이고, 그 판단이 틀릴 수 있어서 환불은 사람이 승인합니다.
      en: Code can count days, but cannot know whether a tumbler leaks. Turning words into a category is the model's job, and since it may be wrong, a person approves refunds.
    source: [haru/shop/eligibility.py:inside_window]
