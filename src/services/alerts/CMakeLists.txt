add_module(alerts
    SOURCES
        Alert.cpp
        Alerting.cpp
        Alerts.cpp
        FinishWatch.cpp
        LossWatch.cpp
        Muting.cpp
        NeedWatch.cpp
        routes/GeneratedSecret.cpp
        routes/Ntfy.cpp
        routes/PushMessage.cpp
        routes/RetryingHttpQueue.cpp
        routes/Subscriptions.cpp
        routes/WebPush.cpp
    USES crypto hub platform)
