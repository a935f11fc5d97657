title: {ko: "경로는 여럿, 결과는 하나", en: "Many routes, one outcome"}
track: design
uses:
  - langchain.agents.create_agent
  - langchain.agents.middleware.wrap_model_call
  - langchain.agents.middleware.AgentMiddleware
chapter: 22
minutes: 10
today: 2026-07-27
goal:
  ko: 같은 요청을 여러 번 돌려 보고, 위임 한 번에 드는 호출을 세고, 그 비용을 줄여 봅니다.
  en: Run one request many times, count what a delegation costs, and bring that cost down.
takeaway:
  ko: 경로는 달라도 되지만 기록은 같아야 합니다. 위임마다 호출이 드니, 판단이 필요 없는 단계는 코드에 맡깁니다.
  en: The route may differ; the records may not. Every delegation costs calls, so give code the steps that need no judgement.

steps:
  - id: eleven-runs
    title: {ko: 같은 말을 열한 번, en: "The same message, eleven times"}
    explain:
      ko: >-
        교재는 이 교환 요청을 Gemini로 11번 실행했습니다. 9번은 주문조회 → 정책안내 → 요청처리로, 2번은 정책안내를 건너뛰고 갔습니다.
        우리도 매번 빈 기록에서 11번 돌려 봅니다.
      en: >-
        The book ran this exchange 11 times on Gemini. Nine runs went Orders → Policy → Actions, and two skipped Policy.
        We run it 11 times too, each from empty records.
    repeat: 11
    do: &exchange
      - say:
          ko: 지난주에 산 운동화가 불량이에요. 검정 270으로 교환해 주세요.
          en: The sneakers I bought last week are defective. Please exchange them for black 270.
    predict:
      question: {ko: "서로 다른 결과(기록)는 몇 가지 나올까요?", en: "How many different outcomes will the records show?"}
      about: outcomes
      choices:
        - is: 1
          right: true
          why:
            ko: 어느 경로로 가도 같은 도구를 부르고, 기간과 배송비는 그 안의 코드가 정합니다. 교재의 11번도 모두 같은 기록 하나를 남겼습니다.
            en: Every route ends at the same tool, whose code settles window and fee. The book's 11 runs all made the same one record too.
        - is: 2
          text: {ko: "2가지. 정책안내를 건너뛰면 배송비가 달라진다", en: "2, since skipping Policy changes the fee"}
          why:
            ko: 정책안내는 설명을 줄 뿐, 판정에는 관여하지 않습니다.
            en: Policy supplies an explanation. It has no part in the verdict.
        - is: 11
          why:
            ko: 답변의 표현은 매번 달라질 수 있지만 기록은 코드가 만듭니다.
            en: The wording may differ every time, but records are not made of wording.
    expect:
      actions: &one [{action_id: A00001, type: 교환접수, new_option: 블랙/270, reason_category: 상품하자, fee: 0}]
    insight:
      ko: 그래서 에이전트는 경로가 아니라 결과로 시험합니다. 경로를 못 박은 테스트라면 교재의 11번 중 멀쩡한 2번을 실패로 셌을 겁니다.
      en: So test an agent by its outcome, not its route. A test that pinned the route would have failed two of the book's 11 good runs.
    source: [haru/lab/judge.py:judge_turn]

  - id: price
    title: {ko: 위임 한 번의 비용, en: What a delegation costs}
    explain:
      ko: 위임이 없는 턴은 모델 호출 1번입니다. 전문 에이전트는 도구 하나를 쓰는 데 2번이 들었습니다. 이 요청에는 위임이 세 번 있습니다.
      en: A turn with no delegation takes 1 model call. A specialist took 2 to use one tool. This request has three delegations.
    do: *exchange
    predict:
      question: {ko: "모델은 모두 몇 번 호출될까요?", en: "How many model calls are there in all?"}
      about: calls
      choices:
        - is: 4
          why:
            ko: 에이전트는 넷이지만, 한 번만 호출되는 에이전트는 없습니다.
            en: There are four agents, but none of them is called only once.
        - is: 7
          why:
            ko: 거의 맞았습니다. 보고가 올 때마다 그 보고를 읽느라 하루의 모델도 다시 호출됩니다.
            en: Nearly. Each time a report comes back, Haru has to be called again to read it.
        - is: 10
          right: true
          why:
            ko: 위임마다 맡기기, 도구 고르기, 보고 쓰기로 3번, 마지막 답변에 1번입니다.
            en: Three for each delegation (to ask, to pick a tool, to report), and one for the answer.
    expect:
      actions: *one
    insight:
      ko: "**호출 수 = 1 + 3 × 위임 수**이고, 전문 에이전트가 도구를 한 차례 더 쓰면 1번이 늘어납니다. 앞 보고를 기다려야 하니 호출은 줄줄이 이어지고, 그 합이 고객이 기다리는 시간입니다. 운영 원칙 1번은 바로 이 비용 때문에 있습니다."
      en: "**Calls = 1 + 3 × delegations**, and one more whenever a specialist needs a second tool. Each waits for the one before, and the sum is the customer's wait. Principle 1 is about cost, not manners."
    principles: [1]
    source: [haru/agents/tracing.py:TraceModelCalls]

  - id: solo
    title: {ko: 에이전트 하나면 안 되나, en: "Why not just one agent?"}
    explain:
      ko: 슈퍼바이저를 없애고 도구 열한 개를 에이전트 하나에 몰아주면 어떨까요? 같은 요청을 두 패턴으로 나란히 돌립니다.
      en: What if there were no supervisor, and one agent held all eleven tools? We run the same request on both patterns.
    compare: [course, solo]
    do: *exchange
    predict:
      question: {ko: "단일 에이전트의 결과는 어떨까요?", en: "How does the single agent do?"}
      about: outcomes
      choices:
        - is: 2
          text: {ko: 다른 기록을 남긴다, en: It makes a different record}
          why:
            ko: 기록을 옳게 만드는 것은 에이전트의 수가 아니라 도구 안의 규칙입니다.
            en: What makes a record right is the rules in the tools, not the number of agents.
        - is: 1
          right: true
          text: {ko: 같은 기록을 남긴다, en: It makes the same record}
          why:
            ko: 게다가 위임도 보고도 없어서 호출이 훨씬 적습니다.
            en: And with no delegations or reports, it takes far fewer calls.
    expect:
      actions: *one
    insight:
      ko: 멀티 에이전트는 공짜가 아닙니다. 호출이 더 드는 대신 권한을 나누고, 프롬프트를 짧게 두고, 에이전트를 하나씩 따로 시험할 수 있습니다. 그것이 필요 없다면 하나로 충분합니다.
      en: Several agents are not free. The extra calls buy separate privileges, short prompts and parts you can test alone. If you need none of those, one agent will do.
    source: [haru/agents/patterns/solo.py:build]

  - id: lean
    title: {ko: "구조는 그대로, 호출은 적게", en: "Same design, fewer calls"}
    explain:
      ko: >-
        다섯 턴의 대화는 교재 방식으로 29번 호출합니다. 교재에는 없는 **절약 모드**는 에이전트와 안전장치를 그대로 두고,
        판단이 필요 없는 단계만 코드가 대신합니다. 두 모드를 나란히 돌립니다.
      en: >-
        In the book's shape (course mode) the five-turn conversation takes 29 calls. **Lean mode**, which is not in the book, keeps the agents and guards,
        and lets code take the steps that need no judgement. We run both side by side.
    compare: [course, lean]
    do:
      - say: {ko: 제가 주문한 것들 배송이 어디까지 왔는지 알려 주세요., en: "Where are my orders at the moment?"}
      - say:
          ko: 운동화가 좀 작네요. 교환하면 비용이 얼마나 드나요?
          en: The sneakers are a bit small. What would an exchange cost?
      - say: {ko: 그럼 그거 검정 270으로 교환해 주세요., en: Then please exchange those for black 270.}
      - say:
          ko: 어제 주문한 콜드브루는 서울 중구 세종대로 110으로 보내 주세요.
          en: Please send the cold brew I ordered yesterday to 서울 중구 세종대로 110.
      - say:
          ko: 그리고 앱에서 자꾸 로그아웃이 돼요. 확인 부탁드려요.
          en: Also, the app keeps logging me out. Please look into it.
    predict:
      question: {ko: "절약 모드는 몇 번 호출할까요?", en: "How many calls does lean mode take?"}
      about: calls
      choices:
        - is: 5
          why:
            ko: 턴마다 한 번으로는 안 됩니다. 말을 도구의 인자로 옮기는 판단은 여전히 모델이 합니다.
            en: One per turn is too few. Turning words into a tool's arguments still takes a model.
        - is: 10
          right: true
          why:
            ko: 주문과 등급은 코드가 미리 읽고, 처리 뒤의 보고와 답변은 코드가 처리 확인으로 씁니다.
            en: Code reads the orders and grade beforehand, and after an action writes report and answer from the receipt.
        - is: 29
          why:
            ko: 에이전트의 수는 같아도, 늘 같은 도구를 고르는 호출과 결과를 옮겨 적는 호출은 뺄 수 있습니다.
            en: The agents are the same, but calls that always pick the same tool, or only repeat a result, can go.
    expect_on:
      course:
        actions: &two [{type: 교환접수, new_option: 블랙/270}, {type: 배송지변경}]
        tickets: &ticket [{category: 계정결제}]
        facts: {calls: 29}
      lean: {actions: *two, tickets: *ticket, facts: {outcomes: 1}}
    insight:
      ko: 절약 모드의 트레이스에서 **코드**로 표시된 단계를 찾아보세요. 대가도 있습니다. 코드가 쓴 답은 늘 같은 말투이고, 필요 없는 턴에도 주문 목록을 읽습니다.
      en: Find the steps marked **code** in lean mode's trace. There is a price. Answers written by code always sound the same, and the orders are read even when nobody needs them.
    source:
      - haru/agents/patterns/shortcuts.py:preload_orders
      - haru/agents/patterns/shortcuts.py:answer_by_code

  - id: be-the-supervisor
    title: {ko: 가장 짧은 경로, en: The shortest route}
    explain:
      ko: 하루는 이런 요청에 10번을 썼습니다. 같은 결과를 **더 적은 호출로** 내 보세요. 여러분의 위임과 답변도 한 번씩으로 셉니다.
      en: Haru spent 10 calls on a request like this. Reach the same outcome **in fewer**. Each delegation of yours counts as one call, and so does your answer.
    principles: [1]
    exercise:
      customer_says:
        ko: 지난주에 산 운동화가 불량이에요. 검정 260으로 교환해 주세요.
        en: The sneakers I bought last week are defective. Please exchange them for black 260.
      fewest_calls: 5
      most_calls: 9
      hint:
        ko: 요청처리에게도 `get_my_orders`가 있고, 규정은 도구가 판정합니다. 꼭 필요한 에이전트는 몇일까요?
        en: Actions has `get_my_orders` too, and the tool applies the rules. How many specialists do you really need?
      solution:
        - say:
            ko: 운동화가 불량이에요. 검정 260으로 교환해 주세요.
            en: The sneakers are defective. Please exchange them for black 260.
          to: action
        - answer:
            ko: 쿠션 운동화를 블랙/260으로 교환 접수했습니다. 처리번호는 A00001이고 배송비는 무료입니다.
            en: I filed the exchange of your sneakers for black 260. The reference is A00001, and shipping is free.
    expect:
      actions: [{type: 교환접수, order_id: HR20260721001, new_option: 블랙/260, reason_category: 상품하자}]
      mentions: [[A00001]]
    insight:
      ko: 가장 짧은 경로은 위임 한 번입니다. 기록은 같지만 답변에 달 근거 조항은 없습니다. 무엇을 위해 호출을 쓸지 정하는 것이 오케스트레이션 설계입니다.
      en: The shortest route is one delegation. The record is the same, but the answer has no article to cite. Deciding what is worth a call is what orchestration design is.
    source: [haru/agents/patterns/supervisor.py:build]
