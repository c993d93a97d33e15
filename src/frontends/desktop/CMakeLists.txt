add_module(desktop
    SOURCES
        Announcer.cpp
        Desktop.cpp
        Diagnostics.cpp
        LineDrawing.cpp
        Overview.cpp
        QrView.cpp
        Shell.cpp
        Speaker.cpp
        Theme.h
        Voice.cpp
        Windows.cpp
        mirror/Commands.cpp
        mirror/MessageModel.cpp
        mirror/Mirror.cpp
        mirror/MirrorRows.cpp
        mirror/RichText.cpp
        mirror/StoredDrafts.cpp
        models/Caller.cpp
        models/ListModel.h
        models/Query.cpp
        models/RowModel.h
        settings/AlertSetup.cpp
        settings/BotSetup.cpp
        settings/GuardSetup.cpp
        settings/HttpsSetup.cpp
        settings/ModelSetup.cpp
        settings/Pairing.cpp
        settings/Preferences.cpp
        settings/Setup.cpp
        tray/Icons.cpp
        tray/Tray.cpp
    USES access alerts guard html hub operators ops qr Qt6::Quick Qt6::Svg Qt6::TextToSpeech Qt6::Widgets)
# The generated code that registers our types with QML includes their headers by bare name.
target_include_directories(desktop PRIVATE . mirror models settings)

# The views in qml/ and the types here are one module, in which each view goes by its bare name.
file(GLOB_RECURSE views CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/qml/*.qml"
    "${PROJECT_SOURCE_DIR}/resources/common/*.mjs")
foreach(view IN LISTS views)
    cmake_path(GET view FILENAME name)
    set_source_files_properties("${view}" PROPERTIES QT_RESOURCE_ALIAS "${name}")
endforeach()
set_source_files_properties("${PROJECT_SOURCE_DIR}/qml/mirror/FormDrafts.qml" PROPERTIES QT_QML_SINGLETON_TYPE TRUE)
qt_add_qml_module(desktop
    URI CursorRemote
    VERSION 1.0
    RESOURCE_PREFIX /
    OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/qml/CursorRemote"
    DEPENDENCIES QtQuick
    NO_CACHEGEN
    NO_LINT
    QML_FILES ${views})
