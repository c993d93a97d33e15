add_module(alerts
    SOURCES
        Alert.cpp
        Alerting.cpp
        Alerts.cpp
        FinishWatch.cpp
        LossWatch.cpp
        NeedWatch.cpp
        Silence.cpp
        routes/Courier.cpp
        routes/Ntfy.cpp
        routes/OwnSecret.cpp
        routes/PushMessage.cpp
        routes/Subscriptions.cpp
        routes/WebPush.cpp
    USES crypto hub)
