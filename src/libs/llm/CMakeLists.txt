add_module(llm
    SOURCES
        AnswerStream.cpp
        Client.cpp
        CompletionRequest.cpp
        Endpoint.cpp
        Exchange.cpp
    USES platform storage)
