add_module(llm SOURCES AnswerStream.cpp Client.cpp Endpoint.cpp Exchange.cpp Question.cpp USES base)
