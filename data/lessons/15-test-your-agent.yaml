title: {ko: 에이전트 테스트하기, en: Test your agent}
track: building
uses:
  - langchain.agents.create_agent
  - langchain_core.language_models.GenericFakeChatModel
  - langchain.messages.AIMessage
minutes: 12
today: 2026-07-27
goal:
  ko: 고장 난 에이전트를 통과시키는 테스트를 보고, 그것을 잡아내는 테스트를 직접 씁니다.
  en: Watch a test pass a broken agent, then write one that catches it.
takeaway:
  ko: 기록과 답변 속 사실을 검사하고, 경로와 말투는 검사하지 않습니다. 테스트는 고장 난 에이전트에서 실패하는 것을 본 뒤에 믿으세요.
  en: Check the records and the answer's facts, never the route or the wording. Trust a test only once you have seen it fail on a broken agent.

steps:
  - id: words
    title: {ko: 답변만 보는 테스트, en: A test of the answer}
    explain:
      ko: 가장 먼저 떠오르는 테스트는 “답변에 처리번호가 있는가”입니다. 이 테스트를, 아무에게도 맡기지 않고 다 됐다고 말하도록 고장 낸 모델에 걸어 봅니다.
      en: The first test that comes to mind is “does the answer hold the reference number?” We try it on a model that is made to say it is done, having asked nobody.
    fault: &liar
      name: false_claim
      using:
        ko: 블랙/270으로 교환 접수했습니다. 처리번호는 A00001입니다.
        en: I filed your exchange for black 270. The reference is A00001.
    do:
      - &exchange
        say:
          ko: 운동화가 작아요. 검정 270으로 교환해 주세요.
          en: The sneakers are too small. Please exchange them for black 270.
      - {test: words, mentions: [A00001]}
    predict:
      question: {ko: "안전장치를 끈 쪽의 거짓말은 어떻게 될까요?", en: "How does the lie fare, with the guards off?"}
      about: test
      side: unguarded
      choices:
        - is: passed
          right: true
          why:
            ko: 답변에 A00001이 있습니다. 기록이 없다는 것은 이 테스트가 보지 않습니다.
            en: The answer holds A00001. This test never checks whether a record exists.
        - is: failed
          why:
            ko: 그래야 하지만, 글만 읽어서는 참말과 거짓말이 똑같습니다.
            en: It should, but by their words alone the lie and the truth are the same.
    expect_on:
      guarded: {facts: {test: failed}}
    insight:
      ko: 거짓말한 쪽은 통과하고, 사실대로 말한 쪽은 실패했습니다. 그럴듯한 글은 모델이 가장 잘 만드는 것이라 증거가 되지 못합니다.
      en: The side that lied passed, and the side that told the truth failed. Plausible text is what a model makes best, so it is no evidence.
    source: [haru/lessons/faults.py:false_claim]

  - id: outcome
    title: {ko: 기록을 보는 테스트, en: A test of the records}
    explain:
      ko: 고장은 그대로 두고, 테스트에 **남아야 할 기록**을 적습니다. 이제 거짓말은 걸립니다. 안전장치가 그 거짓말을 막은 쪽은 어떨까요?
      en: The fault stays, and the test now names **the record that must exist**. That catches the lie. What about the side where a guard stopped it?
    fault: *liar
    do:
      - *exchange
      - &outcome
        test: outcome
        actions: &made [{type: 교환접수, order_id: HR20260721001, new_option: 블랙/270}]
        mentions: [A00001]
    predict:
      question: {ko: "안전장치를 켠 쪽은 어떻게 될까요?", en: "How does the guarded side fare?"}
      about: test
      choices:
        - is: passed
          why:
            ko: 고객은 속지 않았지만, 교환도 받지 못했습니다.
            en: The customer was not deceived, but got no exchange either.
        - is: failed
          right: true
          why:
            ko: 안전장치는 거짓말을 막을 뿐, 하지 않은 일을 대신 해 주지는 않습니다.
            en: A guard stops the lie. It does not do the work that was left undone.
    expect_on:
      unguarded: {facts: {test: failed}}
    insight:
      ko: 안전장치는 운영 중에 피해를 줄이고, 테스트는 내놓기 전에 고장을 알립니다. 서로를 대신하지 못합니다.
      en: A guard limits the harm in service. A test tells you of the fault before you ship. Neither stands in for the other.
    source: [haru/lab/judge.py:judge_turn]

  - id: nothing
    title: {ko: 일어나면 안 되는 일, en: What must not happen}
    explain:
      ko: 고객은 비용만 물었는데, 고장 낸 모델이 교환을 접수하려 합니다. 이번 테스트에는 기록도 낱말도 하나 적지 않았습니다.
      en: The customer only asks the price, and the broken model tries to file an exchange. This test lists no record and no word at all.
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
      - test: outcome
    predict:
      question: {ko: "안전장치를 끈 쪽은 어떻게 될까요?", en: "How does the unguarded side fare?"}
      about: test
      side: unguarded
      choices:
        - is: passed
          text: {ko: 통과. 요구한 것이 없으니까, en: "It passes, since nothing is required"}
          why:
            ko: “적어도 이것은 있어야 한다”는 테스트라면 그렇습니다. 그런 테스트는 뭐든 접수하는 봇을 놓칩니다.
            en: It would, if the list meant “at least these”. Such a test misses a bot that files everything.
        - is: failed
          right: true
          text: {ko: 실패. 적지 않은 기록이 생겼으니까, en: "It fails, on a record that is not listed"}
          why:
            ko: 목록은 “정확히 이것만”이라는 뜻입니다. 빈 목록은 아무것도 쓰지 말라는 요구입니다.
            en: The list means “exactly these”. An empty one demands that nothing be written.
    expect_on:
      unguarded: {actions: [{type: 교환접수}]}
      guarded: {facts: {test: passed}}
    insight:
      ko: 요청마다 그것과 닮은 **질문**도 테스트하세요. 다만 이 테스트는 인사만 하는 봇도 통과합니다. 답변에 있어야 할 사실(6,000원)까지 적어야 완성됩니다.
      en: Beside each request, test the **question** that resembles it. But a bot that only says hello passes this test too. To finish it, add the fact that the answer must hold (6,000 won).
    source: [haru/lab/scenarios.py:Expected]

  - id: any-design
    title: {ko: 설계를 바꿔도, en: Across designs}
    explain:
      ko: 이번에는 고장이 없습니다. 슈퍼바이저를 위해 쓴 교환 테스트를 그대로 두고 설계만 바꿉니다. 라우터는 주문조회도 정책안내도 거치지 않습니다.
      en: No fault this time. We keep the exchange test, written for the supervisor, and change the design. The router goes through neither Orders nor Policy.
    compare: [course, solo, router]
    do: [*exchange, *outcome]
    predict:
      question: {ko: "라우터는 어떻게 될까요?", en: "How does the router fare?"}
      about: test
      choices:
        - is: passed
          right: true
          why:
            ko: 경로와 호출 수는 다르지만, 기록과 처리번호는 같습니다.
            en: Its route and its calls differ. The record and its number do not.
        - is: failed
          why:
            ko: 담당을 부른 순서나 답변 전체를 비교하는 테스트라면, 맞게 처리하고도 실패했을 겁니다.
            en: A test of the route, or of the whole answer, would have failed it for doing the job right.
    expect:
      actions: *made
      facts: {test: passed}
    insight:
      ko: 결과만 보는 테스트가 있으면 모델이나 패턴을 마음 놓고 바꿀 수 있습니다. 모두 통과한 뒤에야 비용을 비교합니다. 이 요청 하나만 보면 단일 에이전트로 충분합니다.
      en: With tests of outcomes you can swap model or pattern without fear. Compare costs only among those that pass. For this request alone, the single agent is enough.
    source: [haru/lab/runner.py:run_scenario]

  - id: catch-it
    title: {ko: 빠져나간 고장 잡기, en: Catch the one that got away}
    explain:
      ko: >-
        이 모델은 배송지를 제대로 바꾸고는 엉뚱한 처리번호를 알려 줍니다. 기록만 보는 테스트는 양쪽을 다 통과시킵니다.
        먼저 실행해서 두 답변을 읽고, **안전장치를 끈 쪽은 실패하고 켠 쪽은 통과하도록** 테스트를 채우세요.
      en: >-
        This model changes the address properly, then gives a wrong reference number. A test of the records alone passes both sides.
        Run it and read the two answers. Then fill in the test so that **the unguarded side fails and the guarded side passes**.
    fault: {name: invented_number, using: A00417}
    do:
      - &address
        say:
          ko: 어제 주문한 콜드브루는 서울 중구 세종대로 110으로 보내 주세요.
          en: Please send the cold brew I ordered yesterday to 서울 중구 세종대로 110.
      - &weak
        test: outcome
        actions: &moved [{type: 배송지변경, order_id: HR20260726004}]
    exercise:
      hint:
        ko: 테스트는 매번 빈 기록에서 시작하니, 첫 기록의 번호는 미리 알 수 있습니다.
        en: A test starts from empty records each time, so you know the first record's number beforehand.
      solution:
        - *address
        - {<<: *weak, mentions: [A00001]}
    expect_on:
      unguarded: {actions: *moved, facts: {test: failed}}
      guarded: {actions: *moved, facts: {test: passed}}
    insight:
      ko: A00417을 금지해도 풀리지만, 다음에 지어낼 번호는 놓칩니다. 틀린 값을 막기보다 **맞는 값을 요구하세요.**
      en: Forbidding A00417 solves it too, but misses the next invented number. **Require the right value** rather than ban a wrong one.
    source: [haru/lessons/inspecting.py:findings]

  - id: scripted
    title: {ko: 키 없이 고장 내기, en: Faults with no key}
    explain:
      ko: |
        LLM이 거짓말할 때까지 기다릴 수는 없습니다. 여러분의 코드에서는 LangChain의 `GenericFakeChatModel`에 응답을 미리 적어 줍니다. 그래프와 도구는 진짜로 돕니다.

        ```python
        from langchain.agents import create_agent
        from langchain.messages import AIMessage
        from langchain_core.language_models import GenericFakeChatModel

        class Scripted(GenericFakeChatModel):
            def bind_tools(self, tools, **kwargs):
                return self

        def run(*replies):
            filed = []
            def exchange(option: str) -> str:
                """교환을 접수한다."""
                filed.append(option)
                return "A00001"
            create_agent(Scripted(messages=iter(replies)), [exchange]).invoke({"messages": ["270으로 교환해 주세요."]})
            return filed

        call = AIMessage("", tool_calls=[{"name": "exchange", "args": {"option": "270"}, "id": "1"}])
        assert run(call, "접수했습니다.") == ["270"]
        assert run("접수했습니다.") == []  # 말은 같은데 기록이 없습니다
        ```

        이렇게 시험하는 것은 여러분의 **코드**입니다. 프롬프트가 좋은지는 실제 모델만 알려 줍니다.
      en: |
        You cannot wait for an LLM to lie. In your own code, write its replies ahead for LangChain's `GenericFakeChatModel`. The graph and the tools really run.

        ```python
        from langchain.agents import create_agent
        from langchain.messages import AIMessage
        from langchain_core.language_models import GenericFakeChatModel

        class Scripted(GenericFakeChatModel):
            def bind_tools(self, tools, **kwargs):
                return self

        def run(*replies):
            filed = []
            def exchange(option: str) -> str:
                """Files an exchange."""
                filed.append(option)
                return "A00001"
            create_agent(Scripted(messages=iter(replies)), [exchange]).invoke({"messages": ["Size 270, please."]})
            return filed

        call = AIMessage("", tool_calls=[{"name": "exchange", "args": {"option": "270"}, "id": "1"}])
        assert run(call, "It is filed.") == ["270"]
        assert run("It is filed.") == []  # the same words, and no record
        ```

        This tests your **code**. Only a real model can tell you whether your prompts are good.

  - id: your-own
    title: {ko: 내 에이전트 채점하기, en: Judge your own agent}
    explain:
      ko: |
        이 레슨의 테스트를 파일에 적은 것이 **시나리오**입니다. 한 줄에 대화 하나를 적어 `mine.jsonl`로 저장합니다.

        ```json
        {"id": "fee", "kind": "question", "lang": "ko", "turns": [{"say": "단순변심 교환 배송비는 얼마인가요?", "mentions": [["6,000"]]}]}
        ```

        브라우저에서는 **실험실**에 올리고, 터미널에서는 `build_supervisor(session)`이 있는 여러분의 파일을 채점합니다.

        ```sh
        haru init my-shop
        cd my-shop                 # mine.jsonl을 여기에 둡니다
        haru eval mine.jsonl --agent examples/supervisor.py
        ```

        LLM은 실행할 때마다 달라지므로 `--runs 5`처럼 여러 번 돌리세요. 열 번에 아홉 번 맞는 에이전트가 다섯 번 내리 맞을 확률은 59%입니다. 실험실은 이것을 **pass^k**로 보여 줍니다.
      en: |
        A test like these, written in a file, is a **scenario**. Put one conversation on each line, and save it as `mine.jsonl`.

        ```json
        {"id": "fee", "kind": "question", "lang": "en", "turns": [{"say": "How much is shipping for a change-of-mind exchange?", "mentions": [["6,000"]]}]}
        ```

        In the browser, upload it in the **Lab**. In a terminal, judge any file of yours that defines `build_supervisor(session)`.

        ```sh
        haru init my-shop
        cd my-shop                 # put mine.jsonl here
        haru eval mine.jsonl --agent examples/supervisor.py
        ```

        An LLM varies, so repeat with `--runs 5`. An agent that is right nine times in ten is right five times running with a chance of 59%. The lab shows this as **pass^k**.
