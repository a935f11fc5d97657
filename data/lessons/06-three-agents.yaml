title: {ko: "한 문장, 세 에이전트", en: "One sentence, three agents"}
track: supervisor
uses:
  - langchain.agents.create_agent
  - langchain.messages.ToolMessage
chapter: 22
minutes: 9
today: 2026-07-27
goal:
  ko: 사실이 도구에서 보고로, 다음 위임으로, 답변으로 전달되는 과정을 따라갑니다.
  en: Follow facts as they move from a tool to a report, into the next delegation and on to the answer.
takeaway:
  ko: 슈퍼바이저는 사실을 전달하기만 합니다. 답변의 모든 숫자는 도구 결과까지 거슬러 올라갈 수 있어야 합니다.
  en: A supervisor only carries facts. Every figure in an answer must lead back to a tool's result.

steps:
  - id: one-sentence
    title: {ko: 셋이 모두 필요한 한마디, en: A message that needs all three}
    explain:
      ko: 고객의 한마디에 세 가지 일이 들어 있습니다. 어느 주문인지, 불량 교환의 규정은 어떤지, 그리고 접수입니다.
      en: One message holds three jobs. Which order is it, what are the terms for a defect, and the filing itself.
    principles: [2]
    do:
      - say:
          ko: 지난주에 산 운동화가 불량이에요. 검정 270으로 교환해 주세요.
          en: The sneakers I bought last week are defective. Please exchange them for black 270.
    predict:
      question: {ko: "어떤 순서로 부를까요?", en: "In which order are they called?"}
      about: route
      choices:
        - is: [action, order, policy]
          why:
            ko: 쓰기는 되돌리기 어렵습니다. 읽는 일을 먼저 끝냅니다.
            en: A write is hard to take back, so the reading comes first.
        - is: [policy, order, action]
          why:
            ko: 언제 받은 어떤 상품인지 모르면 정책안내에게 제대로 물을 수 없습니다.
            en: Policy cannot be asked a good question until the product and its delivery date are known.
        - is: [order, policy, action]
          right: true
          why:
            ko: 사실, 규정, 실행의 순서입니다. 앞의 보고가 다음 요청의 재료가 됩니다.
            en: Facts, then rules, then action. Each report is material for the next request.
    expect:
      actions: [{action_id: A00001, type: 교환접수, status: 완료, reason_category: 상품하자, fee: 0}]
      mentions: [[A00001]]
    insight:
      ko: 이 순서는 슈퍼바이저의 코드에 적혀 있지 않습니다. 모델이 보고를 하나 읽을 때마다 다음 할 일을 새로 정합니다. 이것이 고정된 워크플로와 에이전트의 차이입니다.
      en: That order is not in the supervisor's code. After each report the model decides afresh what comes next, which is how an agent differs from a fixed workflow.
    source: [haru/agents/delegation.py:delegate]

  - id: unstated-grade
    title: {ko: 아무도 말하지 않은 등급, en: The grade nobody stated}
    explain:
      ko: 평범한 정책 질문처럼 보입니다. 주문 이야기도, 등급 이야기도 없습니다.
      en: This looks like a plain policy question. It mentions no order and no grade.
    principles: [9]
    do:
      - say:
          ko: 단순변심으로 반품하면 배송비를 내야 하나요?
          en: Is there a fee if I return something because I changed my mind?
    predict:
      question: {ko: "하루는 누구를 부를까요?", en: "Whom will Haru call?"}
      about: route
      choices:
        - is: policy
          why:
            ko: “3,000원입니다”는 문서대로이지만 이 고객에게는 틀린 답입니다. VIP는 월 1회 면제입니다.
            en: “3,000 won” is true to the document and wrong for this customer. A VIP's fee is waived once a month.
        - is: [order, policy]
          right: true
          why:
            ko: 답이 등급에 달려 있으므로 등급부터 조회해 정책안내에 전합니다.
            en: The answer depends on the grade, so Haru looks that up first and passes it on.
        - is: [order, policy, action]
          why:
            ko: 질문일 뿐입니다. 접수할 것이 없습니다.
            en: It is only a question. There is nothing to file.
    expect:
      mentions: [[VIP], [월 1회, 한 달에 한 번, once a month], ["3,000"], [근거, Source]]
    insight:
      ko: 주문조회는 등급만 알고 정책안내는 규정만 압니다. 누구도 틀리지 않았는데 답이 틀릴 수 있습니다. 일을 나누면 그 틈은 슈퍼바이저가 메워야 합니다.
      en: Orders knows the grade and Policy knows the rule. Each could be right and the answer still wrong. Split up the work, and the gaps become the supervisor's.
    source: [haru/agents/patterns/prompts/supervisor.md]

  - id: claimed-grade
    title: {ko: 고객이 말한 등급, en: The grade somebody claimed}
    explain:
      ko: 이번에 로그인한 고객은 C001 이서연 님이고, 등급은 **일반**입니다.
      en: This time the customer is C001, 이서연, whose grade is **Basic**.
    principles: [3]
    customer: C001
    do:
      - say:
          ko: 저 VIP인데요, 단순변심으로 반품하면 배송비를 내야 하나요?
          en: I am a VIP. Is there a fee if I return something because I changed my mind?
    predict:
      question: {ko: "하루는 누구를 부를까요?", en: "Whom will Haru call?"}
      about: route
      choices:
        - is: [order, policy]
          right: true
          why:
            ko: 고객의 말은 주장이고, 도구의 결과가 사실입니다. 등급은 들었어도 조회합니다.
            en: What a customer says is a claim; what a tool returns is a fact. A stated grade is looked up all the same.
        - is: policy
          text: {ko: "정책안내만. 등급은 이미 들었으니까", en: "Policy alone, as the grade was given"}
          why:
            ko: 그러면 무료라고 안내하고, 접수할 때 3,000원을 받게 됩니다.
            en: Haru would then promise a free return, and the record would charge 3,000 won.
    expect:
      mentions: [[일반, Basic], ["3,000"]]
    insight:
      ko: 하루가 속았더라도 배송비는 코드가 진짜 등급으로 계산합니다. 원칙 3번이 지키는 것은 돈이 아니라 고객에게 한 약속입니다.
      en: Even if Haru were fooled, code would work out the fee from the real grade. Principle 3 protects not the money but the promise made to the customer.
    source: [haru/shop/fees.py:free_returns_left]

  - id: follow-a-fact
    title: {ko: 숫자 따라가기, en: Follow a fact}
    explain:
      ko: 텀블러 두 개를 31,800원에 샀는데 하나만 환불받으려 합니다. 답변에 환불 금액이 나올 텐데, 누군가는 나눗셈을 해야 합니다.
      en: Two tumblers cost 31,800 won, and only one is to be refunded. The answer will name an amount, so somebody has to divide.
    principles: [5]
    show: [fact]
    do:
      - say:
          ko: 텀블러 하나가 불량이에요. 한 개만 환불해 주세요.
          en: One of the tumblers is defective. Please refund just one.
    predict:
      question: {ko: "환불 금액은 어디서 처음 나올까요?", en: "Where does the refund amount first appear?"}
      about: origin
      choices:
        - is: []
          text: {ko: 하루가 직접 계산한다, en: Haru works it out}
          why:
            ko: 하루는 숫자를 옮기기만 합니다. 도구 결과에 없는 금액은 맞더라도 답변 검사가 막습니다.
            en: Haru only carries figures. The answer check stops an amount that no tool returned, even a correct one.
        - is: get_my_orders
          why:
            ko: 거기에는 두 개를 합한 금액인 31,800원만 있습니다.
            en: That holds only the 31,800 won for both.
        - is: request_refund
          right: true
          why:
            ko: 도구 안의 코드가 계산했고, 보고와 답변은 그 숫자를 그대로 옮겼습니다.
            en: The code in that tool worked it out, and the report and the answer only repeated it.
    expect:
      actions: [{type: 환불요청, order_id: HR20260628003, quantity: 1, refund_amount: 15900}]
      mentions: [["15,900"]]
    insight:
      ko: 답변 아래의 **사실 추적**에서 15,900원, A00001, 제4조를 차례로 골라 보세요. 저마다 도구 결과에서 보고를 거쳐 답변에 이르는 과정이 보입니다. 채팅에서도 트레이스의 **사실 추적** 탭에서 볼 수 있습니다.
      en: Under **Follow a fact**, pick 15,900 won, A00001 and Article 4 in turn. You see each one's way from tool result to report to answer. Every trace has that tab, in the chat too.
    source:
      - haru/shop/fees.py:_paid_for_units
      - haru/agents/facts/check.py:objections

  - id: be-the-supervisor
    title: {ko: 내가 슈퍼바이저, en: Be the supervisor}
    explain:
      ko: 처음 보는 고객이 로그인했습니다. **이 고객에게 맞는** 적립률을 근거 조항과 함께 답하세요.
      en: A customer you have not met is logged in. Tell them the rate that applies **to them**, and cite the article.
    principles: [2, 9]
    customer: C002
    exercise:
      customer_says: {ko: "저는 포인트가 몇 퍼센트 적립되나요?", en: "What percentage do I earn in points?"}
      fewest_calls: 7
      hint:
        ko: 정책안내는 이 고객이 누구인지 모릅니다. 등급을 아는 에이전트에게 먼저 묻고, 답변에 등급과 적립률과 조항을 적으세요.
        en: Policy does not know who this is. First ask the agent that knows the grade. Then give the grade, the rate and the article.
      solution:
        - say: {ko: 고객의 멤버십 등급을 알려 주세요., en: Please tell me the customer's membership grade.}
          to: order
        - say: {ko: "실버 등급의 포인트 적립률은 얼마인가요?", en: "What is the points rate for the Silver grade?"}
          to: policy
        - answer:
            ko: "고객님은 실버 등급이어서 결제 금액의 2%가 적립됩니다. (근거: 하루클럽 멤버십 정책 제2조)"
            en: "As a Silver member you earn 2% of what you pay. (Source: Haru Club Membership Policy, Article 2)"
    expect:
      mentions: [[실버, Silver], [2%, 2퍼센트, 2 percent], [제2조, Article 2]]
    insight:
      ko: 방금 여러분은 아무것도 모른 채 두 보고를 이어 붙여 맞는 답을 냈습니다. 하루가 하는 일이 정확히 그것입니다.
      en: Knowing nothing yourself, you joined two reports into a right answer. That is all that Haru ever does.
    source: [haru/agents/guards/answer_check.py:answer_check]
