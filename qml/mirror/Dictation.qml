import QtQuick
import CursorRemote
import "dictation-preview.mjs" as Shared

// Runs the dictation preview that the phone page has too, on the mirror's drafts.
Caller {
    id: root

    required property Mirror mirror
    property var controller
    // Copies of the controller's fields, since bindings cannot follow those.
    property var preview
    property string message
    property string busyWith
    readonly property var shown: [mirror.chatId, mirror.draft]

    function refresh() {
        preview = controller.preview;
        message = controller.message;
        busyWith = controller.busyWith;
    }

    onShownChanged: {
        if (controller) {
            controller.sync(mirror.chatId);
            refresh();
        }
    }
    Component.onCompleted: {
        controller = new Shared.DictationPreview({
                "call": (operation, args, succeeded, failed) => root.call(operation, args, succeeded, failed),
                "draft": chatId => root.mirror.draftOf(chatId),
                "setDraft": (chatId, text) => root.mirror.setDraftOf(chatId, text),
                "send": () => root.mirror.sendDraft(),
                "show": chatId => root.mirror.show(chatId),
                "changed": () => root.refresh()
            });
        controller.sync(mirror.chatId);
    }
}
