# Generated from the routes by `npm run generate`.
openapi: 3.1.0
info:
  title: Playblast
  version: 0.1.0
  description: |-
    Turns keyframed game timelines into MP4 previews.

    Send a token as `Authorization: Bearer TOKEN`. A server on loopback with no token set needs none.
    Errors are `application/problem+json`, with a stable `code`. An unknown parameter is an error.
    A later release may add fields to any answer.
servers:
  - url: .
    description: The server that sent this description.
tags:
  - name: Rendering
  - name: Timelines
  - name: Drafts
  - name: Assets
  - name: Library
  - name: Reads
  - name: Stills
  - name: Links
  - name: Sign-in
  - name: Review
  - name: Operations
  - name: Farm
  - name: Pages
  - name: Reference
paths:
  /v1/render:
    post:
      operationId: render
      tags:
        - Rendering
      summary: Render an upload to MP4
      description: |-
        No timeline is kept. Disconnecting stops the render. A long one must be asked for as a job.

        Roles: member, admin.
      security:
        - bearer: []
        - session: []
      parameters:
        - name: layout
          in: query
          description: The order and sizes of a dump's parts.
          schema:
            type: string
            enum:
              - cks-count8-bool1
              - cks-count8-bool4
              - cks-count4-bool1
              - cks-count4-bool4
              - csk-count8-bool1
              - csk-count8-bool4
              - csk-count4-bool1
              - csk-count4-bool4
              - sck-count8-bool1
              - sck-count8-bool4
              - sck-count4-bool1
              - sck-count4-bool4
              - sk-bool1
              - sk-bool4
        - name: quaternion
          in: query
          description: The order of a dump's quaternions. wxyz by default.
          schema:
            type: string
            enum:
              - wxyz
              - xyzw
        - name: axes
          in: query
          description: A dump's handedness and up axis. lh-y-up by default.
          schema:
            type: string
            enum:
              - lh-y-up
              - rh-y-up
              - rh-z-up
              - lh-z-up
        - name: units
          in: query
          description: The unit of length. By default cm in a dump, and m in a .chan.
          schema:
            type: string
            enum:
              - cm
              - m
        - name: subject
          in: query
          description: What a dump or a .chan moves. camera by default.
          schema:
            type: string
            enum:
              - camera
              - actor
        - name: rotationOrder
          in: query
          description: A .chan's turns, in the order applied. ZXY by default; Blender writes XYZ.
          schema:
            type: string
            enum:
              - ZXY
              - XYZ
              - XZY
              - YXZ
              - YZX
              - ZYX
        - name: fps
          in: query
          description: The rate of a .chan or of subtitles alone (24 by default), or of a glTF (read from its keys).
          schema:
            anyOf:
              - type: number
                minimum: 1
                maximum: 240
              - type: string
                pattern: ^\d+\/\d+$
            title: a frame rate, such as 30, 29.97 or "30000/1001"
        - name: startFrame
          in: query
          description: The file's own frame, such as 1001, on which the timeline starts. People still see it by that number.
          schema:
            type: integer
            minimum: -10000000
            maximum: 10000000
        - name: clip
          in: query
          description: The animation of a glTF to play, by its name or by its index from 0.
          schema:
            type: string
            minLength: 1
        - name: otherClips
          in: query
          description: Whether a glTF's animations of other nodes play along with the chosen one. play by default.
          schema:
            type: string
            enum:
              - play
              - skip
        - name: assetUnits
          in: query
          description: What the models of the upload were built in. m by default.
          schema:
            type: string
            enum:
              - cm
              - m
        - name: collision
          in: query
          description: Whether the collision hulls in the upload's models are drawn. hide by default.
          schema:
            type: string
            enum:
              - hide
              - show
        - name: fov
          in: query
          description: The camera's vertical field of view, in degrees. 40 by default.
          schema:
            type: number
            exclusiveMinimum: 0
            exclusiveMaximum: 180
        - name: horizontalFov
          in: query
          description: The same, across a 16:9 picture.
          schema:
            type: number
            exclusiveMinimum: 0
            exclusiveMaximum: 180
        - name: language
          in: query
          description: The language of SRT or WebVTT subtitles. By default the file's name or header says.
          schema:
            type: string
            maxLength: 35
            pattern: ^[A-Za-z]{2,8}([-_][A-Za-z0-9]{1,8})*$
        - name: name
          in: query
          description: Names the timeline, in place of the document's own name. A dump has none.
          schema:
            type: string
            minLength: 1
            maxLength: 1024
        - name: asset
          in: query
          description: The id of a stored asset, used as if it were an `asset` part. It can be repeated.
          schema:
            maxItems: 100
            type: array
            items:
              type: string
        - name: width
          in: query
          description: In pixels. 1280 by default. Given alone, it keeps the timeline's aspect, or 16:9.
          schema:
            type: integer
            minimum: 1
        - name: height
          in: query
          description: In pixels. Given alone, it keeps the timeline's aspect, or 16:9.
          schema:
            type: integer
            minimum: 1
        - name: quality
          in: query
          description: full by default. draft has no anti-aliasing or shadows.
          schema:
            type: string
            enum:
              - full
              - draft
        - name: camera
          in: query
          description: The id of a camera to look through, whatever the cuts.
          schema:
            type: string
            minLength: 1
        - name: burnIn
          in: query
          description: Shows the name, shot, frame, timecode and lens.
          schema:
            type: boolean
        - name: subtitles
          in: query
          description: The language of the subtitles, or off. By default, that of the timeline's first subtitle track.
          schema:
            type: string
            minLength: 1
        - name: shot
          in: query
          description: Shows only this shot, by its name or its clip's, with a timecode track.
          schema:
            type: string
            minLength: 1
        - name: handles
          in: query
          description: The frames of the action to show before and after that shot. 0 by default.
          schema:
            type: integer
            minimum: 0
            maximum: 1000
        - name: from
          in: query
          description: The first frame. 0 by default.
          schema:
            type: integer
            minimum: 0
        - name: to
          in: query
          description: The frame after the last. The end by default.
          schema:
            type: integer
            minimum: 1
        - name: webhook
          in: query
          description: Gets one signed event when the job ends. It takes an admin.
          schema:
            type: string
            maxLength: 2000
            format: uri
        - name: Prefer
          in: header
          description: "`respond-async` answers at once, with a job."
          schema:
            type: string
        - name: Idempotency-Key
          in: header
          description: A repeat of the request under the same key gets the same job, until that is pruned.
          schema:
            type: string
      requestBody:
        required: true
        description: "A `.timeline`, a JSON document, a glTF, a `.chan` or an engine dump, told apart by content: the raw file,
          or a form with a `timeline` part and any `asset` parts. Parts named `camera.NAME`, `actor.NAME` and
          `model.NAME` make one cutscene of several dumps."
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
          application/json:
            schema:
              type: object
              description: As `playblast/timeline.schema.json` describes.
            example:
              fps: 30
              frameCount: 60
              objects:
                - id: cart
                  kind: box
                  color: "#d9480f"
              tracks:
                - kind: keys
                  object: cart
                  sections:
                    - channels:
                        translation:
                          - frame: 0
                            value:
                              - 0
                              - 0.5
                              - 0
                            ease: inOutCubic
                          - frame: 59
                            value:
                              - 4
                              - 0.5
                              - 0
          multipart/form-data:
            schema:
              type: object
              properties:
                timeline:
                  type: string
                  format: binary
                asset:
                  type: array
                  items:
                    type: string
                    format: binary
              additionalProperties:
                type: string
                format: binary
      responses:
        "200":
          description: The video.
          headers:
            Playblast-Warnings:
              description: A JSON array of `{ code, message }`, in ASCII, of at most 2 KiB.
              schema:
                type: string
          content:
            video/mp4: {}
        "202":
          description: The job.
          headers:
            Location:
              description: The job's URL.
              schema:
                type: string
          content:
            application/json:
              schema:
                type: object
                properties:
                  id:
                    type: string
                  status:
                    type: string
                    enum:
                      - queued
                      - running
                      - done
                      - failed
                      - cancelled
                  progress:
                    type: number
                    minimum: 0
                    maximum: 1
                  frameCount:
                    type: integer
                  framesDrawn:
                    type: integer
                  framesReused:
                    type: integer
                    description: Frames that were cached, shared with another job, or the same as the one before.
                  timelineId:
                    type:
                      - string
                      - "null"
                  version:
                    type:
                      - integer
                      - "null"
                  warnings:
                    type: array
                    items:
                      type: object
                      properties:
                        code:
                          type: string
                        message:
                          type: string
                      required:
                        - code
                        - message
                  error:
                    anyOf:
                      - type: object
                        properties:
                          code:
                            type: string
                          detail:
                            type: string
                        required:
                          - code
                          - detail
                      - type: "null"
                  url:
                    type: string
                    format: uri
                  videoUrl:
                    anyOf:
                      - type: string
                        format: uri
                      - type: "null"
                  createdAt:
                    type: string
                    format: date-time
                  finishedAt:
                    anyOf:
                      - type: string
                        format: date-time
                      - type: "null"
                  webhook:
                    description: Shown to admins, for a job that has one.
                    type: object
                    properties:
                      status:
                        type: string
                        enum:
                          - pending
                          - delivered
                          - failed
                      attempts:
                        type: integer
                      lastError:
                        type:
                          - string
                          - "null"
                    required:
                      - status
                      - attempts
                      - lastError
                required:
                  - id
                  - status
                  - progress
                  - frameCount
                  - framesDrawn
                  - framesReused
                  - timelineId
                  - version
                  - warnings
                  - error
                  - url
                  - videoUrl
                  - createdAt
                  - finishedAt
              example:
                id: 5f1c0e7a9b3d4c6e8a0b2d4f
                status: done
                progress: 1
                frameCount: 120
                framesDrawn: 30
                framesReused: 90
                timelineId: gate-reveal
                version: 3
                warnings: []
                error: null
                url: https://playblast.example/v1/renders/5f1c0e7a9b3d4c6e8a0b2d4f
                videoUrl: https://playblast.example/v1/renders/5f1c0e7a9b3d4c6e8a0b2d4f/video
                createdAt: 2026-03-02T09:30:00.000Z
                finishedAt: 2026-03-02T09:30:00.000Z
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "408":
          $ref: "#/components/responses/RequestTimeout"
        "413":
          $ref: "#/components/responses/PayloadTooLarge"
        "422":
          $ref: "#/components/responses/UnprocessableEntity"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "500":
          $ref: "#/components/responses/InternalServerError"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        "507":
          $ref: "#/components/responses/InsufficientStorage"
  /v1/timelines/{id}/renders:
    post:
      operationId: createRender
      tags:
        - Rendering
      summary: Start a render of a version
      description: "Roles: view, comment, approve, edit, member, admin."
      security:
        - bearer: []
        - link: []
        - session: []
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
          description: The timeline's id.
          example: gate-reveal
        - name: version
          in: query
          description: A version's number, `latest` or `approved`. By default the latest, or the one that a link is pinned to.
          schema:
            anyOf:
              - type: integer
                minimum: 1
              - type: string
                enum:
                  - latest
                  - approved
        - name: width
          in: query
          description: In pixels. 1280 by default. Given alone, it keeps the timeline's aspect, or 16:9.
          schema:
            type: integer
            minimum: 1
        - name: height
          in: query
          description: In pixels. Given alone, it keeps the timeline's aspect, or 16:9.
          schema:
            type: integer
            minimum: 1
        - name: quality
          in: query
          description: full by default. draft has no anti-aliasing or shadows.
          schema:
            type: string
            enum:
              - full
              - draft
        - name: camera
          in: query
          description: The id of a camera to look through, whatever the cuts.
          schema:
            type: string
            minLength: 1
        - name: burnIn
          in: query
          description: Shows the name, shot, frame, timecode and lens.
          schema:
            type: boolean
        - name: subtitles
          in: query
          description: The language of the subtitles, or off. By default, that of the timeline's first subtitle track.
          schema:
            type: string
            minLength: 1
        - name: shot
          in: query
          description: Shows only this shot, by its name or its clip's, with a timecode track.
          schema:
            type: string
            minLength: 1
        - name: handles
          in: query
          description: The frames of the action to show before and after that shot. 0 by default.
          schema:
            type: integer
            minimum: 0
            maximum: 1000
        - name: from
          in: query
          description: The first frame. 0 by default.
          schema:
            type: integer
            minimum: 0
        - name: to
          in: query
          description: The frame after the last. The end by default.
          schema:
            type: integer
            minimum: 1
        - name: Idempotency-Key
          in: header
          description: A repeat of the request under the same key gets the same job, until that is pruned.
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                width:
                  description: In pixels. 1280 by default. Given alone, it keeps the timeline's aspect, or 16:9.
                  type: integer
                  minimum: 1
                height:
                  description: In pixels. Given alone, it keeps the timeline's aspect, or 16:9.
                  type: integer
                  minimum: 1
                quality:
                  description: full by default. draft has no anti-aliasing or shadows.
                  type: string
                  enum:
                    - full
                    - draft
                camera:
                  description: The id of a camera to look through, whatever the cuts.
                  type: string
                  minLength: 1
                burnIn:
                  description: Shows the name, shot, frame, timecode and lens.
                  type: boolean
                subtitles:
                  description: The language of the subtitles, or off. By default, that of the timeline's first subtitle track.
                  type: string
                  minLength: 1
                shot:
                  description: Shows only this shot, by its name or its clip's, with a timecode track.
                  type: string
                  minLength: 1
                handles:
                  description: The frames of the action to show before and after that shot. 0 by default.
                  type: integer
                  minimum: 0
                  maximum: 1000
                from:
                  description: The first frame. 0 by default.
                  type: integer
                  minimum: 0
                to:
                  description: The frame after the last. The end by default.
                  type: integer
                  minimum: 1
                webhook:
                  description: Gets one signed event when the job ends. It takes an admin.
                  type: string
                  maxLength: 2000
                  format: uri
                version:
                  description: A version's number, `latest` or `approved`. By default the latest, or the one that a link is pinned to.
                  anyOf:
                    - type: integer
                      minimum: 1
                    - type: string
                      enum:
                        - latest
                        - approved
              additionalProperties: false
            example:
              quality: draft
              burnIn: true
      responses:
        "202":
          description: The job.
          headers:
            Location:
              description: The job's URL.
              schema:
                type: string
          content:
            application/json:
              schema:
                type: object
                properties:
                  id:
                    type: string
                  status:
                    type: string
                    enum:
                      - queued
                      - running
                      - done
                      - failed
                      - cancelled
                  progress:
                    type: number
                    minimum: 0
                    maximum: 1
                  frameCount:
                    type: integer
                  framesDrawn:
                    type: integer
                  framesReused:
                    type: integer
                    description: Frames that were cached, shared with another job, or the same as the one before.
                  timelineId:
                    type:
                      - string
                      - "null"
                  version:
                    type:
                      - integer
                      - "null"
                  warnings:
                    type: array
                    items:
                      type: object
                      properties:
                        code:
                          type: string
                        message:
                          type: string
                      required:
                        - code
                        - message
                  error:
                    anyOf:
                      - type: object
                        properties:
                          code:
                            type: string
                          detail:
                            type: string
                        required:
                          - code
                          - detail
                      - type: "null"
                  url:
                    type: string
                    format: uri
                  videoUrl:
                    anyOf:
                      - type: string
                        format: uri
                      - type: "null"
                  createdAt:
                    type: string
                    format: date-time
                  finishedAt:
                    anyOf:
                      - type: string
                        format: date-time
                      - type: "null"
                  webhook:
                    description: Shown to admins, for a job that has one.
                    type: object
                    properties:
                      status:
                        type: string
                        enum:
                          - pending
                          - delivered
                          - failed
                      attempts:
                        type: integer
                      lastError:
                        type:
                          - string
                          - "null"
                    required:
                      - status
                      - attempts
                      - lastError
                required:
                  - id
                  - status
                  - progress
                  - frameCount
                  - framesDrawn
                  - framesReused
                  - timelineId
                  - version
                  - warnings
                  - error
                  - url
                  - videoUrl
                  - createdAt
                  - finishedAt
              example:
                id: 5f1c0e7a9b3d4c6e8a0b2d4f
                status: done
                progress: 1
                frameCount: 120
                framesDrawn: 30
                framesReused: 90
                timelineId: gate-reveal
                version: 3
                warnings: []
                error: null
                url: https://playblast.example/v1/renders/5f1c0e7a9b3d4c6e8a0b2d4f
                videoUrl: https://playblast.example/v1/renders/5f1c0e7a9b3d4c6e8a0b2d4f/video
                createdAt: 2026-03-02T09:30:00.000Z
                finishedAt: 2026-03-02T09:30:00.000Z
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "408":
          $ref: "#/components/responses/RequestTimeout"
        "413":
          $ref: "#/components/responses/PayloadTooLarge"
        "422":
          $ref: "#/components/responses/UnprocessableEntity"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "500":
          $ref: "#/components/responses/InternalServerError"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
        "507":
          $ref: "#/components/responses/InsufficientStorage"
  /v1/renders/{renderId}:
    get:
      operationId: getRender
      tags:
        - Rendering
      summary: Get a render job
      description: "Roles: view, comment, approve, edit, member, admin."
      security:
        - bearer: []
        - link: []
        - session: []
      parameters:
        - name: renderId
          in: path
          required: true
          schema:
            type: string
          description: The job's id.
          example: 5f1c0e7a9b3d4c6e8a0b2d4f
      responses:
        "200":
          description: The job.
          content:
            application/json:
              schema:
                type: object
                properties:
                  id:
                    type: string
                  status:
                    type: string
                    enum:
                      - queued
                      - running
                      - done
                      - failed
                      - cancelled
                  progress:
                    type: number
                    minimum: 0
                    maximum: 1
                  frameCount:
                    type: integer
                  framesDrawn:
                    type: integer
                  framesReused:
                    type: integer
                    description: Frames that were cached, shared with another job, or the same as the one before.
                  timelineId:
                    type:
                      - string
                      - "null"
                  version:
                    type:
                      - integer
                      - "null"
                  warnings:
                    type: array
                    items:
                      type: object
                      properties:
                        code:
                          type: string
                        message:
                          type: string
                      required:
                        - code
                        - message
                  error:
                    anyOf:
                      - type: object
                        properties:
                          code:
                            type: string
                          detail:
                            type: string
                        required:
                          - code
                          - detail
                      - type: "null"
                  url:
                    type: string
                    format: uri
                  videoUrl:
                    anyOf:
                      - type: string
                        format: uri
                      - type: "null"
                  createdAt:
                    type: string
                    format: date-time
                  finishedAt:
                    anyOf:
                      - type: string
                        format: date-time
                      - type: "null"
                  webhook:
                    description: Shown to admins, for a job that has one.
                    type: object
                    properties:
                      status:
                        type: string
                        enum:
                          - pending
                          - delivered
                          - failed
                      attempts:
                        type: integer
                      lastError:
                        type:
                          - string
                          - "null"
                    required:
                      - status
                      - attempts
                      - lastError
                required:
                  - id
                  - status
                  - progress
                  - frameCount
                  - framesDrawn
                  - framesReused
                  - timelineId
                  - version
                  - warnings
                  - error
                  - url
                  - videoUrl
                  - createdAt
                  - finishedAt
              example:
                id: 5f1c0e7a9b3d4c6e8a0b2d4f
                status: done
                progress: 1
                frameCount: 120
                framesDrawn: 30
                framesReused: 90
                timelineId: gate-reveal
                version: 3
                warnings: []
                error: null
                url: https://playblast.example/v1/renders/5f1c0e7a9b3d4c6e8a0b2d4f
                videoUrl: https://playblast.example/v1/renders/5f1c0e7a9b3d4c6e8a0b2d4f/video
                createdAt: 2026-03-02T09:30:00.000Z
                finishedAt: 2026-03-02T09:30:00.000Z
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "500":
          $ref: "#/components/responses/InternalServerError"
    delete:
      operationId: cancelRender
      tags:
        - Rendering
      summary: Cancel a render job
      description: |-
        A job that has ended stays as it is. A link may cancel only the jobs that it started.

        Roles: view, comment, approve, edit, member, admin.
      security:
        - bearer: []
        - link: []
        - session: []
      parameters:
        - name: renderId
          in: path
          required: true
          schema:
            type: string
          description: The job's id.
          example: 5f1c0e7a9b3d4c6e8a0b2d4f
      responses:
        "200":
          description: The job.
          content:
            application/json:
              schema:
                type: object
                properties:
                  id:
                    type: string
                  status:
                    type: string
                    enum:
                      - queued
                      - running
                      - done
                      - failed
                      - cancelled
                  progress:
                    type: number
                    minimum: 0
                    maximum: 1
                  frameCount:
                    type: integer
                  framesDrawn:
                    type: integer
                  framesReused:
                    type: integer
                    description: Frames that were cached, shared with another job, or the same as the one before.
                  timelineId:
                    type:
                      - string
                      - "null"
                  version:
                    type:
                      - integer
                      - "null"
                  warnings:
                    type: array
                    items:
                      type: object
                      properties:
                        code:
                          type: string
                        message:
                          type: string
                      required:
                        - code
                        - message
                  error:
                    anyOf:
                      - type: object
                        properties:
                          code:
                            type: string
                          detail:
                            type: string
                        required:
                          - code
                          - detail
                      - type: "null"
                  url:
                    type: string
                    format: uri
                  videoUrl:
                    anyOf:
                      - type: string
                        format: uri
                      - type: "null"
                  createdAt:
                    type: string
                    format: date-time
                  finishedAt:
                    anyOf:
                      - type: string
                        format: date-time
                      - type: "null"
                  webhook:
                    description: Shown to admins, for a job that has one.
                    type: object
                    properties:
                      status:
                        type: string
                        enum:
                          - pending
                          - delivered
                          - failed
                      attempts:
                        type: integer
                      lastError:
                        type:
                          - string
                          - "null"
                    required:
                      - status
                      - attempts
                      - lastError
                required:
                  - id
                  - status
                  - progress
                  - frameCount
                  - framesDrawn
                  - framesReused
                  - timelineId
                  - version
                  - warnings
                  - error
                  - url
                  - videoUrl
                  - createdAt
                  - finishedAt
              example:
                id: 5f1c0e7a9b3d4c6e8a0b2d4f
                status: done
                progress: 1
                frameCount: 120
                framesDrawn: 30
                framesReused: 90
                timelineId: gate-reveal
                version: 3
                warnings: []
                error: null
                url: https://playblast.example/v1/renders/5f1c0e7a9b3d4c6e8a0b2d4f
                videoUrl: https://playblast.example/v1/renders/5f1c0e7a9b3d4c6e8a0b2d4f/video
                createdAt: 2026-03-02T09:30:00.000Z
                finishedAt: 2026-03-02T09:30:00.000Z
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "500":
          $ref: "#/components/responses/InternalServerError"
  /v1/renders/{renderId}/events:
    get:
      operationId: followRender
      tags:
        - Rendering
      summary: Follow a render job
      description: >-
        Each message is the job, as JSON. The stream ends after the one in which it is done, failed or cancelled: close
        your `EventSource` then. A comment is sent every 10 seconds.


        Roles: view, comment, approve, edit, member, admin.
      security:
        - bearer: []
        - link: []
        - session: []
      parameters:
        - name: renderId
          in: path
          required: true
          schema:
            type: string
          description: The job's id.
          example: 5f1c0e7a9b3d4c6e8a0b2d4f
      responses:
        "200":
          description: Server-sent events.
          content:
            text/event-stream: {}
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "500":
          $ref: "#/components/responses/InternalServerError"
  /v1/renders/{renderId}/video:
    get:
      operationId: getVideo
      tags:
        - Rendering
      summary: Get a job's video
      description: "Roles: view, comment, approve, edit, member, admin."
      security:
        - bearer: []
        - link: []
        - session: []
      parameters:
        - name: renderId
          in: path
          required: true
          schema:
            type: string
          description: The job's id.
          example: 5f1c0e7a9b3d4c6e8a0b2d4f
        - name: Range
          in: header
          description: "One range of bytes: closed, open or a suffix."
          schema:
            type: string
      responses:
        "200":
          description: The video.
          content:
            video/mp4: {}
        "206":
          description: Part of it.
          content:
            video/mp4: {}
        "304":
          description: It is as `If-None-Match` says.
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "409":
          $ref: "#/components/responses/Conflict"
        "410":
          $ref: "#/components/responses/Gone"
        "412":
          $ref: "#/components/responses/PreconditionFailed"
        "416":
          $ref: "#/components/responses/RangeNotSatisfiable"
        "500":
          $ref: "#/components/responses/InternalServerError"
  /v1/timelines:
    post:
      operationId: createTimeline
      tags:
        - Timelines
      summary: Store a new timeline
      description: "Roles: member, admin."
      security:
        - bearer: []
        - session: []
      parameters:
        - name: layout
          in: query
          description: The order and sizes of a dump's parts.
          schema:
            type: string
            enum:
              - cks-count8-bool1
              - cks-count8-bool4
              - cks-count4-bool1
              - cks-count4-bool4
              - csk-count8-bool1
              - csk-count8-bool4
              - csk-count4-bool1
              - csk-count4-bool4
              - sck-count8-bool1
              - sck-count8-bool4
              - sck-count4-bool1
              - sck-count4-bool4
              - sk-bool1
              - sk-bool4
        - name: quaternion
          in: query
          description: The order of a dump's quaternions. wxyz by default.
          schema:
            type: string
            enum:
              - wxyz
              - xyzw
        - name: axes
          in: query
          description: A dump's handedness and up axis. lh-y-up by default.
          schema:
            type: string
            enum:
              - lh-y-up
              - rh-y-up
              - rh-z-up
              - lh-z-up
        - name: units
          in: query
          description: The unit of length. By default cm in a dump, and m in a .chan.
          schema:
            type: string
            enum:
              - cm
              - m
        - name: subject
          in: query
          description: What a dump or a .chan moves. camera by default.
          schema:
            type: string
            enum:
              - camera
              - actor
        - name: rotationOrder
          in: query
          description: A .chan's turns, in the order applied. ZXY by default; Blender writes XYZ.
          schema:
            type: string
            enum:
              - ZXY
              - XYZ
              - XZY
              - YXZ
              - YZX
              - ZYX
        - name: fps
          in: query
          description: The rate of a .chan or of subtitles alone (24 by default), or of a glTF (read from its keys).
          schema:
            anyOf:
              - type: number
                minimum: 1
                maximum: 240
              - type: string
                pattern: ^\d+\/\d+$
            title: a frame rate, such as 30, 29.97 or "30000/1001"
        - name: startFrame
          in: query
          description: The file's own frame, such as 1001, on which the timeline starts. People still see it by that number.
          schema:
            type: integer
            minimum: -10000000
            maximum: 10000000
        - name: clip
          in: query
          description: The animation of a glTF to play, by its name or by its index from 0.
          schema:
            type: string
            minLength: 1
        - name: otherClips
          in: query
          description: Whether a glTF's animations of other nodes play along with the chosen one. play by default.
          schema:
            type: string
            enum:
              - play
              - skip
        - name: assetUnits
          in: query
          description: What the models of the upload were built in. m by default.
          schema:
            type: string
            enum:
              - cm
              - m
        - name: collision
          in: query
          description: Whether the collision hulls in the upload's models are drawn. hide by default.
          schema:
            type: string
            enum:
              - hide
              - show
        - name: fov
          in: query
          description: The camera's vertical field of view, in degrees. 40 by default.
          schema:
            type: number
            exclusiveMinimum: 0
            exclusiveMaximum: 180
        - name: horizontalFov
          in: query
          description: The same, across a 16:9 picture.
          schema:
            type: number
            exclusiveMinimum: 0
            exclusiveMaximum: 180
        - name: language
          in: query
          description: The language of SRT or WebVTT subtitles. By default the file's name or header says.
          schema:
            type: string
            maxLength: 35
            pattern: ^[A-Za-z]{2,8}([-_][A-Za-z0-9]{1,8})*$
        - name: name
          in: query
          description: Names the timeline, in place of the document's own name. A dump has none.
          schema:
            type: string
            minLength: 1
            maxLength: 1024
        - name: asset
          in: query
          description: The id of a stored asset, used as if it were an `asset` part. It can be repeated.
          schema:
            maxItems: 100
            type: array
            items:
              type: string
        - name: message
          in: query
          description: Says what changed.
          schema:
            type: string
            maxLength: 2000
        - name: folder
          in: query
          description: Puts the timeline in a folder such as `act1/gate`. A link may not move one.
          schema:
            type: string
      requestBody:
        required: true
        description: "A `.timeline`, a JSON document, a glTF, a `.chan` or an engine dump, told apart by content: the raw file,
          or a form with a `timeline` part and any `asset` parts. Parts named `camera.NAME`, `actor.NAME` and
          `model.NAME` make one cutscene of several dumps."
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
          application/json:
            schema:
              type: object
              description: As `playblast/timeline.schema.json` describes.
            example:
              fps: 30
              frameCount: 60
              objects:
                - id: cart
                  kind: box
                  color: "#d9480f"
              tracks:
                - kind: keys
                  object: cart
                  sections:
                    - channels:
                        translation:
                          - frame: 0
                            value:
                              - 0
                              - 0.5
                              - 0
                            ease: inOutCubic
                          - frame: 59
                            value:
                              - 4
                              - 0.5
                              - 0
          multipart/form-data:
            schema:
              type: object
              properties:
                timeline:
                  type: string
                  format: binary
                asset:
                  type: array
                  items:
                    type: string
                    format: binary
              additionalProperties:
                type: string
                format: binary
      responses:
        "201":
          description: Its first version.
          headers:
            ETag:
              description: Names this version. Send it as `If-Match` when saving.
              schema:
                type: string
          content:
            application/json:
              schema:
                type: object
                properties:
                  id:
                    type: string
                  version:
                    type: integer
                  name:
                    type: string
                  fps:
                    type:
                      - integer
                      - string
                  frameCount:
                    type: integer
                  startFrame:
                    type: integer
                    description: The number that people see for frame 0. The API itself counts from 0.
                  aspect:
                    description: The picture's width divided by its height, if the document sets it.
                    type:
                      - number
                      - "null"
                  format:
                    type: string
                    description: Of the file that was uploaded.
                  message:
                    type:
                      - string
                      - "null"
                  savedBy:
                    type: string
                    description: A token's name or a link's label.
                  savedAt:
                    type: string
                    format: date-time
                  cameras:
                    type: array
                    items:
                      type: string
                  assets:
                    type: array
                    items:
                      type: string
                    description: The ids of its models and sounds.
                  warnings:
                    type: array
                    items:
                      type: object
                      properties:
                        code:
                          type: string
                        message:
                          type: string
                      required:
                        - code
                        - message
                  createdAt:
                    type: string
                    format: date-time
                  deletedAt:
                    anyOf:
                      - type: string
                        format: date-time
                      - type: "null"
                  assumed:
                    type: object
                    properties:
                      layout:
                        type: string
                        enum:
                          - cks-count8-bool1
                          - cks-count8-bool4
                          - cks-count4-bool1
                          - cks-count4-bool4
                          - csk-count8-bool1
                          - csk-count8-bool4
                          - csk-count4-bool1
                          - csk-count4-bool4
                          - sck-count8-bool1
                          - sck-count8-bool4
                          - sck-count4-bool1
                          - sck-count4-bool4
                          - sk-bool1
                          - sk-bool4
                        description: The order and sizes of a dump's parts.
                      quaternion:
                        type: string
                        enum:
                          - wxyz
                          - xyzw
                        description: The order of a dump's quaternions. wxyz by default.
                      axes:
                        type: string
                        enum:
                          - lh-y-up
                          - rh-y-up
                          - rh-z-up
                          - lh-z-up
                        description: A dump's handedness and up axis. lh-y-up by default.
                      units:
                        type: string
                        enum:
                          - cm
                          - m
                        description: The unit of length. By default cm in a dump, and m in a .chan.
                      subject:
                        type: string
                        enum:
                          - camera
                          - actor
                        description: What a dump or a .chan moves. camera by default.
                      rotationOrder:
                        description: A .chan's turns, in the order applied. ZXY by default; Blender writes XYZ.
                        type: string
                        enum:
                          - ZXY
                          - XYZ
                          - XZY
                          - YXZ
                          - YZX
                          - ZYX
                      fps:
                        description: The rate of a .chan or of subtitles alone (24 by default), or of a glTF (read from its keys).
                        anyOf:
                          - type: number
                            minimum: 1
                            maximum: 240
                          - type: string
                            pattern: ^\d+\/\d+$
                        title: a frame rate, such as 30, 29.97 or "30000/1001"
                      startFrame:
                        description: The file's own frame, such as 1001, on which the timeline starts. People still see it by that number.
                        type: integer
                        minimum: -10000000
                        maximum: 10000000
                      clip:
                        description: The animation of a glTF to play, by its name or by its index from 0.
                        type: string
                        minLength: 1
                      otherClips:
                        description: Whether a glTF's animations of other nodes play along with the chosen one. play by default.
                        type: string
                        enum:
                          - play
                          - skip
                      assetUnits:
                        description: What the models of the upload were built in. m by default.
                        type: string
                        enum:
                          - cm
                          - m
                      collision:
                        description: Whether the collision hulls in the upload's models are drawn. hide by default.
                        type: string
                        enum:
                          - hide
                          - show
                      fov:
                        description: The camera's vertical field of view, in degrees. 40 by default.
                        type: number
                        exclusiveMinimum: 0
                        exclusiveMaximum: 180
                      horizontalFov:
                        description: The same, across a 16:9 picture.
                        type: number
                        exclusiveMinimum: 0
                        exclusiveMaximum: 180
                      language:
                        description: The language of SRT or WebVTT subtitles. By default the file's name or header says.
                        type: string
                        maxLength: 35
                        pattern: ^[A-Za-z]{2,8}([-_][A-Za-z0-9]{1,8})*$
                    description: The options that the file needed and was not given.
                required:
                  - id
                  - version
                  - name
                  - fps
                  - frameCount
                  - startFrame
                  - aspect
                  - format
                  - message
                  - savedBy
                  - savedAt
                  - cameras
                  - assets
                  - warnings
                  - createdAt
                  - deletedAt
                  - assumed
              example:
                id: gate-reveal
                version: 3
                name: Gate reveal
                fps: 30
                frameCount: 120
                startFrame: 1001
                aspect: null
                format: dump
                message: Lower the crane
                savedBy: build-farm
                savedAt: 2026-03-02T09:30:00.000Z
                assets: []
                cameras:
                  - subject
                warnings:
                  - code: assumed-options
                    message: "The file does not record these, so they were assumed: units=cm."
                createdAt: 2026-03-02T09:30:00.000Z
                deletedAt: null
                assumed:
                  units: cm
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "408":
          $ref: "#/components/responses/RequestTimeout"
        "413":
          $ref: "#/components/responses/PayloadTooLarge"
        "422":
          $ref: "#/components/responses/UnprocessableEntity"
        "500":
          $ref: "#/components/responses/InternalServerError"
        "507":
          $ref: "#/components/responses/InsufficientStorage"
    get:
      operationId: listTimelines
      tags:
        - Timelines
      summary: List timelines, the newest first
      description: |-
        It takes a token, or a folder's link, which sees only its own folder. A timeline's link is refused.

        Roles: view, comment, approve, edit, member, admin.
      security:
        - bearer: []
        - link: []
        - session: []
      parameters:
        - name: q
          in: query
          description: Part of a name, or the start of an id, in any case.
          schema:
            type: string
        - name: folder
          in: query
          description: Lists only this folder and its subfolders.
          schema:
            type: string
        - name: status
          in: query
          description: Lists only those whose latest version has this status.
          schema:
            type: string
            enum:
              - awaitingReview
              - changesRequested
              - approved
        - name: deleted
          in: query
          description: Lists those that can be restored instead.
          schema:
            type: boolean
        - name: limit
          in: query
          schema:
            default: 50
            type: integer
            minimum: 1
            maximum: 200
        - name: cursor
          in: query
          schema:
            type: string
            pattern: ^\d{1,15}$
      responses:
        "200":
          description: A page.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      type: object
                      properties:
                        id:
                          type: string
                        version:
                          type: integer
                        name:
                          type: string
                        fps:
                          type:
                            - integer
                            - string
                        frameCount:
                          type: integer
                        startFrame:
                          type: integer
                          description: The number that people see for frame 0. The API itself counts from 0.
                        aspect:
                          description: The picture's width divided by its height, if the document sets it.
                          type:
                            - number
                            - "null"
                        format:
                          type: string
                          description: Of the file that was uploaded.
                        message:
                          type:
                            - string
                            - "null"
                        savedBy:
                          type: string
                          description: A token's name or a link's label.
                        savedAt:
                          type: string
                          format: date-time
                        cameras:
                          type: array
                          items:
                            type: string
                        assets:
                          type: array
                          items:
                            type: string
                          description: The ids of its models and sounds.
                        warnings:
                          type: array
                          items:
                            type: object
                            properties:
                              code:
                                type: string
                              message:
                                type: string
                            required:
                              - code
                              - message
                        createdAt:
                          type: string
                          format: date-time
                        deletedAt:
                          anyOf:
                            - type: string
                              format: date-time
                            - type: "null"
                        folder:
                          type: string
                          description: Empty at the top level.
                        status:
                          type: string
                          enum:
                            - awaitingReview
                            - changesRequested
                            - approved
                          description: Of the latest version.
                        openNotes:
                          description: How many notes are unresolved. Null for a link that may not read notes.
                          type:
                            - integer
                            - "null"
                      required:
                        - id
                        - version
                        - name
                        - fps
                        - frameCount
                        - startFrame
                        - aspect
                        - format
                        - message
                        - savedBy
                        - savedAt
                        - cameras
                        - assets
                        - warnings
                        - createdAt
                        - deletedAt
                        - folder
                        - status
                        - openNotes
                  next:
                    description: The `cursor` of the next page.
                    type:
                      - string
                      - "null"
                required:
                  - items
                  - next
              example:
                items:
                  - id: gate-reveal
                    version: 3
                    name: Gate reveal
                    fps: 30
                    frameCount: 120
                    startFrame: 1001
                    aspect: null
                    format: dump
                    message: Lower the crane
                    savedBy: build-farm
                    savedAt: 2026-03-02T09:30:00.000Z
                    assets: []
                    cameras:
                      - subject
                    warnings:
                      - code: assumed-options
                        message: "The file does not record these, so they were assumed: units=cm."
                    createdAt: 2026-03-02T09:30:00.000Z
                    deletedAt: null
                    folder: act1/gate
                    status: awaitingReview
                    openNotes: 2
                next: null
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "500":
          $ref: "#/components/responses/InternalServerError"
  /v1/timelines/{id}:
    get:
      operationId: getTimeline
      tags:
        - Timelines
      summary: Get the summary of a timeline
      description: "Roles: view, comment, approve, edit, member, admin."
      security:
        - bearer: []
        - link: []
        - session: []
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
          description: The timeline's id.
          example: gate-reveal
        - name: version
          in: query
          description: A version's number, `latest` or `approved`. By default the latest, or the one that a link is pinned to.
          schema:
            anyOf:
              - type: integer
                minimum: 1
              - type: string
                enum:
                  - latest
                  - approved
      responses:
        "200":
          description: The summary.
          headers:
            ETag:
              description: Names this version. Send it as `If-Match` when saving.
              schema:
                type: string
          content:
            application/json:
              schema:
                type: object
                properties:
                  id:
                    type: string
                  version:
                    type: integer
                  name:
                    type: string
                  fps:
                    type:
                      - integer
                      - string
                  frameCount:
                    type: integer
                  startFrame:
                    type: integer
                    description: The number that people see for frame 0. The API itself counts from 0.
                  aspect:
                    description: The picture's width divided by its height, if the document sets it.
                    type:
                      - number
                      - "null"
                  format:
                    type: string
                    description: Of the file that was uploaded.
                  message:
                    type:
                      - string
                      - "null"
                  savedBy:
                    type: string
                    description: A token's name or a link's label.
                  savedAt:
                    type: string
                    format: date-time
                  cameras:
                    type: array
                    items:
                      type: string
                  assets:
                    type: array
                    items:
                      type: string
                    description: The ids of its models and sounds.
                  warnings:
                    type: array
                    items:
                      type: object
                      properties:
                        code:
                          type: string
                        message:
                          type: string
                      required:
                        - code
                        - message
                  createdAt:
                    type: string
                    format: date-time
                  deletedAt:
                    anyOf:
                      - type: string
                        format: date-time
                      - type: "null"
                required:
                  - id
                  - version
                  - name
                  - fps
                  - frameCount
                  - startFrame
                  - aspect
                  - format
                  - message
                  - savedBy
                  - savedAt
                  - cameras
                  - assets
                  - warnings
                  - createdAt
                  - deletedAt
              example:
                id: gate-reveal
                version: 3
                name: Gate reveal
                fps: 30
                frameCount: 120
                startFrame: 1001
                aspect: null
                format: dump
                message: Lower the crane
                savedBy: build-farm
                savedAt: 2026-03-02T09:30:00.000Z
                assets: []
                cameras:
                  - subject
                warnings:
                  - code: assumed-options
                    message: "The file does not record these, so they were assumed: units=cm."
                createdAt: 2026-03-02T09:30:00.000Z
                deletedAt: null
        "304":
          description: It is as `If-None-Match` says.
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "412":
          $ref: "#/components/responses/PreconditionFailed"
        "500":
          $ref: "#/components/responses/InternalServerError"
    put:
      operationId: saveTimeline
      tags:
        - Timelines
      summary: Save a new version
      description: |-
        Creates the timeline under this id if there is none. A document that equals the latest makes no new version.

        Roles: edit, member, admin.
      security:
        - bearer: []
        - link: []
        - session: []
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
          description: The timeline's id.
          example: gate-reveal
        - name: layout
          in: query
          description: The order and sizes of a dump's parts.
          schema:
            type: string
            enum:
              - cks-count8-bool1
              - cks-count8-bool4
              - cks-count4-bool1
              - cks-count4-bool4
              - csk-count8-bool1
              - csk-count8-bool4
              - csk-count4-bool1
              - csk-count4-bool4
              - sck-count8-bool1
              - sck-count8-bool4
              - sck-count4-bool1
              - sck-count4-bool4
              - sk-bool1
              - sk-bool4
        - name: quaternion
          in: query
          description: The order of a dump's quaternions. wxyz by default.
          schema:
            type: string
            enum:
              - wxyz
              - xyzw
        - name: axes
          in: query
          description: A dump's handedness and up axis. lh-y-up by default.
          schema:
            type: string
            enum:
              - lh-y-up
              - rh-y-up
              - rh-z-up
              - lh-z-up
        - name: units
          in: query
          description: The unit of length. By default cm in a dump, and m in a .chan.
          schema:
            type: string
            enum:
              - cm
              - m
        - name: subject
          in: query
          description: What a dump or a .chan moves. camera by default.
          schema:
            type: string
            enum:
              - camera
              - actor
        - name: rotationOrder
          in: query
          description: A .chan's turns, in the order applied. ZXY by default; Blender writes XYZ.
          schema:
            type: string
            enum:
              - ZXY
              - XYZ
              - XZY
              - YXZ
              - YZX
              - ZYX
        - name: fps
          in: query
          description: The rate of a .chan or of subtitles alone (24 by default), or of a glTF (read from its keys).
          schema:
            anyOf:
              - type: number
                minimum: 1
                maximum: 240
              - type: string
                pattern: ^\d+\/\d+$
            title: a frame rate, such as 30, 29.97 or "30000/1001"
        - name: startFrame
          in: query
          description: The file's own frame, such as 1001, on which the timeline starts. People still see it by that number.
          schema:
            type: integer
            minimum: -10000000
            maximum: 10000000
        - name: clip
          in: query
          description: The animation of a glTF to play, by its name or by its index from 0.
          schema:
            type: string
            minLength: 1
        - name: otherClips
          in: query
          description: Whether a glTF's animations of other nodes play along with the chosen one. play by default.
          schema:
            type: string
            enum:
              - play
              - skip
        - name: assetUnits
          in: query
          description: What the models of the upload were built in. m by default.
          schema:
            type: string
            enum:
              - cm
              - m
        - name: collision
          in: query
          description: Whether the collision hulls in the upload's models are drawn. hide by default.
          schema:
            type: string
            enum:
              - hide
              - show
        - name: fov
          in: query
          description: The camera's vertical field of view, in degrees. 40 by default.
          schema:
            type: number
            exclusiveMinimum: 0
            exclusiveMaximum: 180
        - name: horizontalFov
          in: query
          description: The same, across a 16:9 picture.
          schema:
            type: number
            exclusiveMinimum: 0
            exclusiveMaximum: 180
        - name: language
          in: query
          description: The language of SRT or WebVTT subtitles. By default the file's name or header says.
          schema:
            type: string
            maxLength: 35
            pattern: ^[A-Za-z]{2,8}([-_][A-Za-z0-9]{1,8})*$
        - name: name
          in: query
          description: Names the timeline, in place of the document's own name. A dump has none.
          schema:
            type: string
            minLength: 1
            maxLength: 1024
        - name: asset
          in: query
          description: The id of a stored asset, used as if it were an `asset` part. It can be repeated.
          schema:
            maxItems: 100
            type: array
            items:
              type: string
        - name: message
          in: query
          description: Says what changed.
          schema:
            type: string
            maxLength: 2000
        - name: folder
          in: query
          description: Puts the timeline in a folder such as `act1/gate`. A link may not move one.
          schema:
            type: string
        - name: merge
          in: query
          description: Replaces only the uploaded objects' keys, and keeps the rest of the latest version.
          schema:
            type: boolean
        - name: force
          in: query
          description: With `merge`, objects whose keys are replaced even if both sides have changed them.
          schema:
            type: array
            items:
              type: string
        - name: If-Match
          in: header
          description: Saves only if this is still the ETag of the latest version.
          schema:
            type: string
        - name: If-None-Match
          in: header
          description: "`*` saves only if there is no such timeline."
          schema:
            type: string
      requestBody:
        required: true
        description: "A `.timeline`, a JSON document, a glTF, a `.chan` or an engine dump, told apart by content: the raw file,
          or a form with a `timeline` part and any `asset` parts. Parts named `camera.NAME`, `actor.NAME` and
          `model.NAME` make one cutscene of several dumps."
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
          application/json:
            schema:
              type: object
              description: As `playblast/timeline.schema.json` describes.
            example:
              fps: 30
              frameCount: 60
              objects:
                - id: cart
                  kind: box
                  color: "#d9480f"
              tracks:
                - kind: keys
                  object: cart
                  sections:
                    - channels:
                        translation:
                          - frame: 0
                            value:
                              - 0
                              - 0.5
                              - 0
                            ease: inOutCubic
                          - frame: 59
                            value:
                              - 4
                              - 0.5
                              - 0
          multipart/form-data:
            schema:
              type: object
              properties:
                timeline:
                  type: string
                  format: binary
                asset:
                  type: array
                  items:
                    type: string
                    format: binary
              additionalProperties:
                type: string
                format: binary
      responses:
        "200":
          description: The latest version.
          headers:
            ETag:
              description: Names this version. Send it as `If-Match` when saving.
              schema:
                type: string
          content:
            application/json:
              schema:
                type: object
                properties:
                  id:
                    type: string
                  version:
                    type: integer
                  name:
                    type: string
                  fps:
                    type:
                      - integer
                      - string
                  frameCount:
                    type: integer
                  startFrame:
                    type: integer
                    description: The number that people see for frame 0. The API itself counts from 0.
                  aspect:
                    description: The picture's width divided by its height, if the document sets it.
                    type:
                      - number
                      - "null"
                  format:
                    type: string
                    description: Of the file that was uploaded.
                  message:
                    type:
                      - string
                      - "null"
                  savedBy:
                    type: string
                    description: A token's name or a link's label.
                  savedAt:
                    type: string
                    format: date-time
                  cameras:
                    type: array
                    items:
                      type: string
                  assets:
                    type: array
                    items:
                      type: string
                    description: The ids of its models and sounds.
                  warnings:
                    type: array
                    items:
                      type: object
                      properties:
                        code:
                          type: string
                        message:
                          type: string
                      required:
                        - code
                        - message
                  createdAt:
                    type: string
                    format: date-time
                  deletedAt:
                    anyOf:
                      - type: string
                        format: date-time
                      - type: "null"
                  assumed:
                    type: object
                    properties:
                      layout:
                        type: string
                        enum:
                          - cks-count8-bool1
                          - cks-count8-bool4
                          - cks-count4-bool1
                          - cks-count4-bool4
                          - csk-count8-bool1
                          - csk-count8-bool4
                          - csk-count4-bool1
                          - csk-count4-bool4
                          - sck-count8-bool1
                          - sck-count8-bool4
                          - sck-count4-bool1
                          - sck-count4-bool4
                          - sk-bool1
                          - sk-bool4
                        description: The order and sizes of a dump's parts.
                      quaternion:
                        type: string
                        enum:
                          - wxyz
                          - xyzw
                        description: The order of a dump's quaternions. wxyz by default.
                      axes:
                        type: string
                        enum:
                          - lh-y-up
                          - rh-y-up
                          - rh-z-up
                          - lh-z-up
                        description: A dump's handedness and up axis. lh-y-up by default.
                      units:
                        type: string
                        enum:
                          - cm
                          - m
                        description: The unit of length. By default cm in a dump, and m in a .chan.
                      subject:
                        type: string
                        enum:
                          - camera
                          - actor
                        description: What a dump or a .chan moves. camera by default.
                      rotationOrder:
                        description: A .chan's turns, in the order applied. ZXY by default; Blender writes XYZ.
                        type: string
                        enum:
                          - ZXY
                          - XYZ
                          - XZY
                          - YXZ
                          - YZX
                          - ZYX
                      fps:
                        description: The rate of a .chan or of subtitles alone (24 by default), or of a glTF (read from its keys).
                        anyOf:
                          - type: number
                            minimum: 1
                            maximum: 240
                          - type: string
                            pattern: ^\d+\/\d+$
                        title: a frame rate, such as 30, 29.97 or "30000/1001"
                      startFrame:
                        description: The file's own frame, such as 1001, on which the timeline starts. People still see it by that number.
                        type: integer
                        minimum: -10000000
                        maximum: 10000000
                      clip:
                        description: The animation of a glTF to play, by its name or by its index from 0.
                        type: string
                        minLength: 1
                      otherClips:
                        description: Whether a glTF's animations of other nodes play along with the chosen one. play by default.
                        type: string
                        enum:
                          - play
                          - skip
                      assetUnits:
                        description: What the models of the upload were built in. m by default.
                        type: string
                        enum:
                          - cm
                          - m
                      collision:
                        description: Whether the collision hulls in the upload's models are drawn. hide by default.
                        type: string
                        enum:
                          - hide
                          - show
                      fov:
                        description: The camera's vertical field of view, in degrees. 40 by default.
                        type: number
                        exclusiveMinimum: 0
                        exclusiveMaximum: 180
                      horizontalFov:
                        description: The same, across a 16:9 picture.
                        type: number
                        exclusiveMinimum: 0
                        exclusiveMaximum: 180
                      language:
                        description: The language of SRT or WebVTT subtitles. By default the file's name or header says.
                        type: string
                        maxLength: 35
                        pattern: ^[A-Za-z]{2,8}([-_][A-Za-z0-9]{1,8})*$
                    description: The options that the file needed and was not given.
                required:
                  - id
                  - version
                  - name
                  - fps
                  - frameCount
                  - startFrame
                  - aspect
                  - format
                  - message
                  - savedBy
                  - savedAt
                  - cameras
                  - assets
                  - warnings
                  - createdAt
                  - deletedAt
                  - assumed
              example:
                id: gate-reveal
                version: 3
                name: Gate reveal
                fps: 30
                frameCount: 120
                startFrame: 1001
                aspect: null
                format: dump
                message: Lower the crane
                savedBy: build-farm
                savedAt: 2026-03-02T09:30:00.000Z
                assets: []
                cameras:
                  - subject
                warnings:
                  - code: assumed-options
                    message: "The file does not record these, so they were assumed: units=cm."
                createdAt: 2026-03-02T09:30:00.000Z
                deletedAt: null
                assumed:
                  units: cm
        "201":
          description: The timeline was created.
          headers:
            ETag:
              description: Names this version. Send it as `If-Match` when saving.
              schema:
                type: string
          content:
            application/json:
              schema:
                type: object
                properties:
                  id:
                    type: string
                  version:
                    type: integer
                  name:
                    type: string
                  fps:
                    type:
                      - integer
                      - string
                  frameCount:
                    type: integer
                  startFrame:
                    type: integer
                    description: The number that people see for frame 0. The API itself counts from 0.
                  aspect:
                    description: The picture's width divided by its height, if the document sets it.
                    type:
                      - number
                      - "null"
                  format:
                    type: string
                    description: Of the file that was uploaded.
                  message:
                    type:
                      - string
                      - "null"
                  savedBy:
                    type: string
                    description: A token's name or a link's label.
                  savedAt:
                    type: string
                    format: date-time
                  cameras:
                    type: array
                    items:
                      type: string
                  assets:
                    type: array
                    items:
                      type: string
                    description: The ids of its models and sounds.
                  warnings:
                    type: array
                    items:
                      type: object
                      properties:
                        code:
                          type: string
                        message:
                          type: string
                      required:
                        - code
                        - message
                  createdAt:
                    type: string
                    format: date-time
                  deletedAt:
                    anyOf:
                      - type: string
                        format: date-time
                      - type: "null"
                  assumed:
                    type: object
                    properties:
                      layout:
                        type: string
                        enum:
                          - cks-count8-bool1
                          - cks-count8-bool4
                          - cks-count4-bool1
                          - cks-count4-bool4
                          - csk-count8-bool1
                          - csk-count8-bool4
                          - csk-count4-bool1
                          - csk-count4-bool4
                          - sck-count8-bool1
                          - sck-count8-bool4
                          - sck-count4-bool1
                          - sck-count4-bool4
                          - sk-bool1
                          - sk-bool4
                        description: The order and sizes of a dump's parts.
                      quaternion:
                        type: string
                        enum:
                          - wxyz
                          - xyzw
                        description: The order of a dump's quaternions. wxyz by default.
                      axes:
                        type: string
                        enum:
                          - lh-y-up
                          - rh-y-up
                          - rh-z-up
                          - lh-z-up
                        description: A dump's handedness and up axis. lh-y-up by default.
                      units:
                        type: string
                        enum:
                          - cm
                          - m
                        description: The unit of length. By default cm in a dump, and m in a .chan.
                      subject:
                        type: string
                        enum:
                          - camera
                          - actor
                        description: What a dump or a .chan moves. camera by default.
                      rotationOrder:
                        description: A .chan's turns, in the order applied. ZXY by default; Blender writes XYZ.
                        type: string
                        enum:
                          - ZXY
                          - XYZ
                          - XZY
                          - YXZ
                          - YZX
                          - ZYX
                      fps:
                        description: The rate of a .chan or of subtitles alone (24 by default), or of a glTF (read from its keys).
                        anyOf:
                          - type: number
                            minimum: 1
                            maximum: 240
                          - type: string
                            pattern: ^\d+\/\d+$
                        title: a frame rate, such as 30, 29.97 or "30000/1001"
                      startFrame:
                        description: The file's own frame, such as 1001, on which the timeline starts. People still see it by that number.
                        type: integer
                        minimum: -10000000
                        maximum: 10000000
                      clip:
                        description: The animation of a glTF to play, by its name or by its index from 0.
                        type: string
                        minLength: 1
                      otherClips:
                        description: Whether a glTF's animations of other nodes play along with the chosen one. play by default.
                        type: string
                        enum:
                          - play
                          - skip
                      assetUnits:
                        description: What the models of the upload were built in. m by default.
                        type: string
                        enum:
                          - cm
                          - m
                      collision:
                        description: Whether the collision hulls in the upload's models are drawn. hide by default.
                        type: string
                        enum:
                          - hide
                          - show
                      fov:
                        description: The camera's vertical field of view, in degrees. 40 by default.
                        type: number
                        exclusiveMinimum: 0
                        exclusiveMaximum: 180
                      horizontalFov:
                        description: The same, across a 16:9 picture.
                        type: number
                        exclusiveMinimum: 0
                        exclusiveMaximum: 180
                      language:
                        description: The language of SRT or WebVTT subtitles. By default the file's name or header says.
                        type: string
                        maxLength: 35
                        pattern: ^[A-Za-z]{2,8}([-_][A-Za-z0-9]{1,8})*$
                    description: The options that the file needed and was not given.
                required:
                  - id
                  - version
                  - name
                  - fps
                  - frameCount
                  - startFrame
                  - aspect
                  - format
                  - message
                  - savedBy
                  - savedAt
                  - cameras
                  - assets
                  - warnings
                  - createdAt
                  - deletedAt
                  - assumed
              example:
                id: gate-reveal
                version: 3
                name: Gate reveal
                fps: 30
                frameCount: 120
                startFrame: 1001
                aspect: null
                format: dump
                message: Lower the crane
                savedBy: build-farm
                savedAt: 2026-03-02T09:30:00.000Z
                assets: []
                cameras:
                  - subject
                warnings:
                  - code: assumed-options
                    message: "The file does not record these, so they were assumed: units=cm."
                createdAt: 2026-03-02T09:30:00.000Z
                deletedAt: null
                assumed:
                  units: cm
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "408":
          $ref: "#/components/responses/RequestTimeout"
        "409":
          $ref: "#/components/responses/Conflict"
        "412":
          $ref: "#/components/responses/PreconditionFailed"
        "413":
          $ref: "#/components/responses/PayloadTooLarge"
        "422":
          $ref: "#/components/responses/UnprocessableEntity"
        "500":
          $ref: "#/components/responses/InternalServerError"
        "507":
          $ref: "#/components/responses/InsufficientStorage"
    delete:
      operationId: deleteTimeline
      tags:
        - Timelines
      summary: Delete a timeline
      description: |-
        Cancels its renders and revokes its links. It can be restored until it is pruned.

        Roles: admin.
      security:
        - bearer: []
        - session: []
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
          description: The timeline's id.
          example: gate-reveal
        - name: If-Match
          in: header
          description: Deletes only if this is still the ETag of the latest version.
          schema:
            type: string
      responses:
        "204":
          description: Deleted.
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "412":
          $ref: "#/components/responses/PreconditionFailed"
        "500":
          $ref: "#/components/responses/InternalServerError"
    patch:
      operationId: changeTimeline
      tags:
        - Timelines
      summary: Move a timeline to a folder, or set its webhook
      description: |-
        A field that is left out stays as it is. Setting the webhook takes the role admin.

        Roles: member, admin.
      security:
        - bearer: []
        - session: []
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
          description: The timeline's id.
          example: gate-reveal
        - name: If-Match
          in: header
          description: Changes it only if this is still the ETag of the latest version.
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                folder:
                  description: A path such as `act1/gate`. Empty is the top level.
                  type: string
                webhook:
                  description: Is told of notes and decisions. null removes it.
                  anyOf:
                    - type: string
                      maxLength: 2000
                      format: uri
                    - type: "null"
              additionalProperties: false
            example:
              folder: act1/gate
      responses:
        "200":
          description: The folder and the webhook now.
          content:
            application/json:
              schema:
                type: object
                properties:
                  id:
                    type: string
                  folder:
                    type: string
                  webhook:
                    description: Only an admin is told it.
                    type:
                      - string
                      - "null"
                required:
                  - id
                  - folder
              example:
                id: gate-reveal
                folder: act1/gate
                webhook: null
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "408":
          $ref: "#/components/responses/RequestTimeout"
        "412":
          $ref: "#/components/responses/PreconditionFailed"
        "413":
          $ref: "#/components/responses/PayloadTooLarge"
        "500":
          $ref: "#/components/responses/InternalServerError"
  /v1/timelines/{id}/restore:
    post:
      operationId: restoreTimeline
      tags:
        - Timelines
      summary: Restore a deleted timeline
      description: |-
        Every version comes back. Its links stay revoked.

        Roles: admin.
      security:
        - bearer: []
        - session: []
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
          description: The timeline's id.
          example: gate-reveal
      responses:
        "200":
          description: The latest version.
          headers:
            ETag:
              description: Names this version. Send it as `If-Match` when saving.
              schema:
                type: string
          content:
            application/json:
              schema:
                type: object
                properties:
                  id:
                    type: string
                  version:
                    type: integer
                  name:
                    type: string
                  fps:
                    type:
                      - integer
                      - string
                  frameCount:
                    type: integer
                  startFrame:
                    type: integer
                    description: The number that people see for frame 0. The API itself counts from 0.
                  aspect:
                    description: The picture's width divided by its height, if the document sets it.
                    type:
                      - number
                      - "null"
                  format:
                    type: string
                    description: Of the file that was uploaded.
                  message:
                    type:
                      - string
                      - "null"
                  savedBy:
                    type: string
                    description: A token's name or a link's label.
                  savedAt:
                    type: string
                    format: date-time
                  cameras:
                    type: array
                    items:
                      type: string
                  assets:
                    type: array
                    items:
                      type: string
                    description: The ids of its models and sounds.
                  warnings:
                    type: array
                    items:
                      type: object
                      properties:
                        code:
                          type: string
                        message:
                          type: string
                      required:
                        - code
                        - message
                  createdAt:
                    type: string
                    format: date-time
                  deletedAt:
                    anyOf:
                      - type: string
                        format: date-time
                      - type: "null"
                required:
                  - id
                  - version
                  - name
                  - fps
                  - frameCount
                  - startFrame
                  - aspect
                  - format
                  - message
                  - savedBy
                  - savedAt
                  - cameras
                  - assets
                  - warnings
                  - createdAt
                  - deletedAt
              example:
                id: gate-reveal
                version: 3
                name: Gate reveal
                fps: 30
                frameCount: 120
                startFrame: 1001
                aspect: null
                format: dump
                message: Lower the crane
                savedBy: build-farm
                savedAt: 2026-03-02T09:30:00.000Z
                assets: []
                cameras:
                  - subject
                warnings:
                  - code: assumed-options
                    message: "The file does not record these, so they were assumed: units=cm."
                createdAt: 2026-03-02T09:30:00.000Z
                deletedAt: null
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "500":
          $ref: "#/components/responses/InternalServerError"
  /v1/timelines/{id}/versions:
    get:
      operationId: listVersions
      tags:
        - Timelines
      summary: List versions, the oldest first
      description: |-
        A pinned link sees only its own.

        Roles: view, comment, approve, edit, member, admin.
      security:
        - bearer: []
        - link: []
        - session: []
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
          description: The timeline's id.
          example: gate-reveal
        - name: limit
          in: query
          schema:
            default: 1000
            type: integer
            minimum: 1
            maximum: 1000
        - name: cursor
          in: query
          schema:
            type: string
            pattern: ^\d{1,15}$
      responses:
        "200":
          description: A page.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      type: object
                      properties:
                        version:
                          type: integer
                        name:
                          type: string
                        fps:
                          type:
                            - integer
                            - string
                        frameCount:
                          type: integer
                        startFrame:
                          type: integer
                          description: The number that people see for frame 0. The API itself counts from 0.
                        aspect:
                          description: The picture's width divided by its height, if the document sets it.
                          type:
                            - number
                            - "null"
                        format:
                          type: string
                          description: Of the file that was uploaded.
                        message:
                          type:
                            - string
                            - "null"
                        savedBy:
                          type: string
                          description: A token's name or a link's label.
                        savedAt:
                          type: string
                          format: date-time
                      required:
                        - version
                        - name
                        - fps
                        - frameCount
                        - startFrame
                        - aspect
                        - format
                        - message
                        - savedBy
                        - savedAt
                  next:
                    description: The `cursor` of the next page.
                    type:
                      - string
                      - "null"
                required:
                  - items
                  - next
              example:
                items:
                  - version: 3
                    name: Gate reveal
                    fps: 30
                    frameCount: 120
                    startFrame: 1001
                    aspect: null
                    format: dump
                    message: Lower the crane
                    savedBy: build-farm
                    savedAt: 2026-03-02T09:30:00.000Z
                next: null
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "500":
          $ref: "#/components/responses/InternalServerError"
  /v1/folders:
    get:
      operationId: listFolders
      tags:
        - Timelines
      summary: List folders, with how many timelines have each status
      description: |-
        It takes a token, or a folder's link, which sees only its own folder. A timeline's link is refused.

        Roles: view, comment, approve, edit, member, admin.
      security:
        - bearer: []
        - link: []
        - session: []
      parameters: []
      responses:
        "200":
          description: The top level or the link's folder, then every folder under it. Counts include subfolders.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      type: object
                      properties:
                        path:
                          type: string
                        awaitingReview:
                          type: integer
                        changesRequested:
                          type: integer
                        approved:
                          type: integer
                      required:
                        - path
                        - awaitingReview
                        - changesRequested
                        - approved
                required:
                  - items
              example:
                items:
                  - path: ""
                    awaitingReview: 4
                    changesRequested: 1
                    approved: 7
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "500":
          $ref: "#/components/responses/InternalServerError"
  /v1/timelines/{id}/edits:
    post:
      operationId: editTimeline
      tags:
        - Timelines
      summary: Apply commands, and save a version
      description: |-
        All the commands apply, or none does. If they change nothing, there is no new version.

        Roles: edit, member, admin.
      security:
        - bearer: []
        - link: []
        - session: []
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
          description: The timeline's id.
          example: gate-reveal
        - name: If-Match
          in: header
          description: Saves only if this is still the ETag of the latest version.
          schema:
            type: string
        - name: Idempotency-Key
          in: header
          description: A repeat of the request under the same key is not applied again.
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                commands:
                  type: array
                  items: {}
                  description: Commands, each with a `type`.
                message:
                  description: Says what changed.
                  type: string
                  maxLength: 2000
              required:
                - commands
              additionalProperties: false
            example:
              commands:
                - type: setDocument
                  set:
                    loop: true
              message: Loop it
      responses:
        "200":
          description: The resulting version.
          content:
            application/json:
              schema:
                type: object
                properties:
                  id:
                    type: string
                  version:
                    type: integer
                  name:
                    type: string
                  fps:
                    type:
                      - integer
                      - string
                  frameCount:
                    type: integer
                  startFrame:
                    type: integer
                    description: The number that people see for frame 0. The API itself counts from 0.
                  aspect:
                    description: The picture's width divided by its height, if the document sets it.
                    type:
                      - number
                      - "null"
                  format:
                    type: string
                    description: Of the file that was uploaded.
                  message:
                    type:
                      - string
                      - "null"
                  savedBy:
                    type: string
                    description: A token's name or a link's label.
                  savedAt:
                    type: string
                    format: date-time
                  cameras:
                    type: array
                    items:
                      type: string
                  assets:
                    type: array
                    items:
                      type: string
                    description: The ids of its models and sounds.
                  warnings:
                    type: array
                    items:
                      type: object
                      properties:
                        code:
                          type: string
                        message:
                          type: string
                      required:
                        - code
                        - message
                  createdAt:
                    type: string
                    format: date-time
                  deletedAt:
                    anyOf:
                      - type: string
                        format: date-time
                      - type: "null"
                  changed:
                    type: boolean
                    description: Whether a version was saved, or in a dry run would be.
                required:
                  - id
                  - version
                  - name
                  - fps
                  - frameCount
                  - startFrame
                  - aspect
                  - format
                  - message
                  - savedBy
                  - savedAt
                  - cameras
                  - assets
                  - warnings
                  - createdAt
                  - deletedAt
                  - changed
              example:
                id: gate-reveal
                version: 3
                name: Gate reveal
                fps: 30
                frameCount: 120
                startFrame: 1001
                aspect: null
                format: dump
                message: Lower the crane
                savedBy: build-farm
                savedAt: 2026-03-02T09:30:00.000Z
                assets: []
                cameras:
                  - subject
                warnings: []
                createdAt: 2026-03-02T09:30:00.000Z
                deletedAt: null
                changed: true
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "408":
          $ref: "#/components/responses/RequestTimeout"
        "409":
          $ref: "#/components/responses/Conflict"
        "412":
          $ref: "#/components/responses/PreconditionFailed"
        "413":
          $ref: "#/components/responses/PayloadTooLarge"
        "422":
          $ref: "#/components/responses/UnprocessableEntity"
        "500":
          $ref: "#/components/responses/InternalServerError"
  /v1/timelines/{id}/conform:
    post:
      operationId: conformTimeline
      tags:
        - Timelines
      summary: Re-cut as an OTIO file or an EDL says
      description: |-
        Clips are matched to shots by name. A cut that the timeline has already makes no new version.

        Roles: edit, member, admin.
      security:
        - bearer: []
        - link: []
        - session: []
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
          description: The timeline's id.
          example: gate-reveal
        - name: message
          in: query
          description: Says what changed.
          schema:
            type: string
            maxLength: 2000
        - name: dryRun
          in: query
          description: Reports, and saves nothing.
          schema:
            type: boolean
        - name: exportedFrom
          in: query
          description: The version that the cut was exported from. By default, the one that its clips fit best.
          schema:
            type: integer
            minimum: 1
        - name: If-Match
          in: header
          description: Saves only if this is still the ETag of the latest version.
          schema:
            type: string
      requestBody:
        required: true
        description: An OpenTimelineIO file or a CMX 3600 EDL.
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
      responses:
        "200":
          description: The resulting version, and what could not be kept.
          content:
            application/json:
              schema:
                type: object
                properties:
                  id:
                    type: string
                  version:
                    type: integer
                  name:
                    type: string
                  fps:
                    type:
                      - integer
                      - string
                  frameCount:
                    type: integer
                  startFrame:
                    type: integer
                    description: The number that people see for frame 0. The API itself counts from 0.
                  aspect:
                    description: The picture's width divided by its height, if the document sets it.
                    type:
                      - number
                      - "null"
                  format:
                    type: string
                    description: Of the file that was uploaded.
                  message:
                    type:
                      - string
                      - "null"
                  savedBy:
                    type: string
                    description: A token's name or a link's label.
                  savedAt:
                    type: string
                    format: date-time
                  cameras:
                    type: array
                    items:
                      type: string
                  assets:
                    type: array
                    items:
                      type: string
                    description: The ids of its models and sounds.
                  warnings:
                    type: array
                    items:
                      type: object
                      properties:
                        code:
                          type: string
                        message:
                          type: string
                      required:
                        - code
                        - message
                  createdAt:
                    type: string
                    format: date-time
                  deletedAt:
                    anyOf:
                      - type: string
                        format: date-time
                      - type: "null"
                  changed:
                    type: boolean
                    description: Whether a version was saved, or in a dry run would be.
                  shots:
                    type: array
                    items:
                      type: object
                      properties:
                        name:
                          type:
                            - string
                            - "null"
                        in:
                          type: number
                        out:
                          type: number
                      required:
                        - name
                        - in
                        - out
                    description: The new cut, in frames of the action.
                  unmatched:
                    type: array
                    items:
                      type: string
                    description: The clips that match no shot, and were left out.
                required:
                  - id
                  - version
                  - name
                  - fps
                  - frameCount
                  - startFrame
                  - aspect
                  - format
                  - message
                  - savedBy
                  - savedAt
                  - cameras
                  - assets
                  - warnings
                  - createdAt
                  - deletedAt
                  - changed
                  - shots
                  - unmatched
              example:
                id: gate-reveal
                version: 3
                name: Gate reveal
                fps: 30
                frameCount: 120
                startFrame: 1001
                aspect: null
                format: dump
                message: Lower the crane
                savedBy: build-farm
                savedAt: 2026-03-02T09:30:00.000Z
                assets: []
                cameras:
                  - subject
                warnings: []
                createdAt: 2026-03-02T09:30:00.000Z
                deletedAt: null
                changed: true
                shots:
                  - name: sh010
                    in: 0
                    out: 120
                unmatched: []
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "408":
          $ref: "#/components/responses/RequestTimeout"
        "409":
          $ref: "#/components/responses/Conflict"
        "412":
          $ref: "#/components/responses/PreconditionFailed"
        "413":
          $ref: "#/components/responses/PayloadTooLarge"
        "422":
          $ref: "#/components/responses/UnprocessableEntity"
        "500":
          $ref: "#/components/responses/InternalServerError"
        "507":
          $ref: "#/components/responses/InsufficientStorage"
  /v1/timelines/{id}/drafts:
    get:
      operationId: listDrafts
      tags:
        - Drafts
      summary: List the caller's drafts, the newest first
      description: "Roles: edit, member, admin."
      security:
        - bearer: []
        - link: []
        - session: []
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
          description: The timeline's id.
          example: gate-reveal
      responses:
        "200":
          description: The drafts that this link or token has stored.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      type: object
                      properties:
                        id:
                          type: string
                        savedAt:
                          type: string
                          format: date-time
                        held:
                          type: boolean
                          description: Whether the editor that wrote it seems still to be open.
                      required:
                        - id
                        - savedAt
                        - held
                required:
                  - items
              example:
                items:
                  - id: 3fa85f6457174562b3fc2c96
                    savedAt: 2026-03-02T09:30:00.000Z
                    held: false
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "500":
          $ref: "#/components/responses/InternalServerError"
  /v1/timelines/{id}/drafts/{draftId}:
    put:
      operationId: putDraft
      tags:
        - Drafts
      summary: Store a draft, and hold it for two minutes
      description: |-
        A draft is no version: nobody but the same link or token can read it, and nothing is rendered.

        Roles: edit, member, admin.
      security:
        - bearer: []
        - link: []
        - session: []
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
          description: The timeline's id.
          example: gate-reveal
        - name: draftId
          in: path
          required: true
          schema:
            type: string
          description: The editor's own name for its draft.
          example: 3fa85f6457174562b3fc2c96
      requestBody:
        required: true
        description: Up to 32 MiB, which the server stores without reading.
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
      responses:
        "204":
          description: It is stored.
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "408":
          $ref: "#/components/responses/RequestTimeout"
        "409":
          $ref: "#/components/responses/Conflict"
        "413":
          $ref: "#/components/responses/PayloadTooLarge"
        "422":
          $ref: "#/components/responses/UnprocessableEntity"
        "500":
          $ref: "#/components/responses/InternalServerError"
        "507":
          $ref: "#/components/responses/InsufficientStorage"
    get:
      operationId: getDraft
      tags:
        - Drafts
      summary: Read a draft
      description: "Roles: edit, member, admin."
      security:
        - bearer: []
        - link: []
        - session: []
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
          description: The timeline's id.
          example: gate-reveal
        - name: draftId
          in: path
          required: true
          schema:
            type: string
          description: The editor's own name for its draft.
          example: 3fa85f6457174562b3fc2c96
      responses:
        "200":
          description: The bytes that were stored.
          content:
            application/octet-stream: {}
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "500":
          $ref: "#/components/responses/InternalServerError"
    patch:
      operationId: holdDraft
      tags:
        - Drafts
      summary: Hold a draft for two more minutes, or let go of it
      description: "Roles: edit, member, admin."
      security:
        - bearer: []
        - link: []
        - session: []
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
          description: The timeline's id.
          example: gate-reveal
        - name: draftId
          in: path
          required: true
          schema:
            type: string
          description: The editor's own name for its draft.
          example: 3fa85f6457174562b3fc2c96
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                held:
                  default: true
                  type: boolean
              additionalProperties: false
            example:
              held: false
      responses:
        "204":
          description: It is held, or free.
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "408":
          $ref: "#/components/responses/RequestTimeout"
        "413":
          $ref: "#/components/responses/PayloadTooLarge"
        "500":
          $ref: "#/components/responses/InternalServerError"
    delete:
      operationId: deleteDraft
      tags:
        - Drafts
      summary: Delete a draft
      description: "Roles: edit, member, admin."
      security:
        - bearer: []
        - link: []
        - session: []
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
          description: The timeline's id.
          example: gate-reveal
        - name: draftId
          in: path
          required: true
          schema:
            type: string
          description: The editor's own name for its draft.
          example: 3fa85f6457174562b3fc2c96
      responses:
        "204":
          description: It is gone, or was never there.
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "500":
          $ref: "#/components/responses/InternalServerError"
  /v1/assets:
    post:
      operationId: createAsset
      tags:
        - Assets
      summary: Store a model or a sound
      description: >-
        A `.gltf` and its files, as `asset` parts, are packed into one `.glb`. `prune` drops an asset that no version
        names.


        Roles: edit, member, admin.
      security:
        - bearer: []
        - link: []
        - session: []
      parameters: []
      requestBody:
        required: true
        description: A `.glb`, or a WAV, MP3, Ogg or AAC file, as the raw body; or a form whose `asset` parts are a `.gltf` and
          its files.
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
          multipart/form-data:
            schema:
              type: object
              properties:
                asset:
                  type: array
                  items:
                    type: string
                    format: binary
      responses:
        "201":
          description: The asset.
          content:
            application/json:
              schema:
                type: object
                properties:
                  id:
                    type: string
                    description: The SHA-256 of what is stored.
                  type:
                    type: string
                    enum:
                      - model/gltf-binary
                      - audio/wav
                      - audio/mpeg
                      - audio/ogg
                      - audio/aac
                      - audio/mp4
                  size:
                    type: integer
                  clips:
                    description: A model's animations.
                    type: array
                    items:
                      type:
                        - string
                        - integer
                  warnings:
                    description: How the model is drawn differently from the file, if it is.
                    type: array
                    items:
                      type: object
                      properties:
                        code:
                          type: string
                        message:
                          type: string
                      required:
                        - code
                        - message
                required:
                  - id
                  - type
                  - size
              example:
                id: 5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f
                type: model/gltf-binary
                size: 162852
                clips:
                  - Walk
                  - Run
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "408":
          $ref: "#/components/responses/RequestTimeout"
        "413":
          $ref: "#/components/responses/PayloadTooLarge"
        "422":
          $ref: "#/components/responses/UnprocessableEntity"
        "500":
          $ref: "#/components/responses/InternalServerError"
        "507":
          $ref: "#/components/responses/InsufficientStorage"
  /v1/assets/{assetId}:
    get:
      operationId: getAsset
      tags:
        - Assets
      summary: Download an asset
      description: |-
        A link gets only those that its timeline names.

        Roles: view, comment, approve, edit, member, admin.
      security:
        - bearer: []
        - link: []
        - session: []
      parameters:
        - name: assetId
          in: path
          required: true
          schema:
            type: string
          description: The asset's id.
          example: 5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f
      responses:
        "200":
          description: The file.
          content:
            model/gltf-binary: {}
            audio/wav: {}
            audio/mpeg: {}
            audio/ogg: {}
            audio/aac: {}
            audio/mp4: {}
        "206":
          description: Part of it.
          content:
            model/gltf-binary: {}
            audio/wav: {}
            audio/mpeg: {}
            audio/ogg: {}
            audio/aac: {}
            audio/mp4: {}
        "304":
          description: It is as `If-None-Match` says.
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "412":
          $ref: "#/components/responses/PreconditionFailed"
        "416":
          $ref: "#/components/responses/RangeNotSatisfiable"
        "500":
          $ref: "#/components/responses/InternalServerError"
  /v1/library:
    get:
      operationId: listLibrary
      tags:
        - Library
      summary: List named assets at their latest versions, by name
      description: "Roles: member, admin."
      security:
        - bearer: []
        - session: []
      parameters:
        - name: q
          in: query
          description: Words that are each part of the name or of a clip's, in any case.
          schema:
            type: string
            maxLength: 200
        - name: kind
          in: query
          description: "`clips` is a model with animations and nothing to draw."
          schema:
            type: string
            enum:
              - model
              - clips
              - sound
        - name: limit
          in: query
          schema:
            default: 50
            type: integer
            minimum: 1
            maximum: 200
        - name: cursor
          in: query
          schema:
            type: string
            pattern: ^[\w-]+$
      responses:
        "200":
          description: A page.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      type: object
                      properties:
                        name:
                          type: string
                        version:
                          type: integer
                        asset:
                          type: string
                          description: The id of this version's file.
                        kind:
                          type: string
                          enum:
                            - model
                            - clips
                            - sound
                          description: "`clips` is a model with animations and nothing to draw."
                        type:
                          type: string
                          description: The media type.
                        size:
                          type: integer
                          description: In bytes.
                        clips:
                          type: array
                          items:
                            type:
                              - string
                              - integer
                          description: A model's animations.
                        thumbnailUrl:
                          description: Only the kind `model` has one.
                          type:
                            - string
                            - "null"
                        message:
                          type:
                            - string
                            - "null"
                        savedBy:
                          type: string
                          description: A token's name.
                        savedAt:
                          type: string
                          format: date-time
                      required:
                        - name
                        - version
                        - asset
                        - kind
                        - type
                        - size
                        - clips
                        - thumbnailUrl
                        - message
                        - savedBy
                        - savedAt
                  next:
                    description: The `cursor` of the next page.
                    type:
                      - string
                      - "null"
                required:
                  - items
                  - next
              example:
                items:
                  - name: levels/town
                    version: 2
                    asset: 5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f
                    kind: model
                    type: model/gltf-binary
                    size: 4162852
                    clips: []
                    thumbnailUrl: https://playblast.example/v1/assets/5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f/thumbnail.jpg
                    message: Wider gate
                    savedBy: level-export
                    savedAt: 2026-03-02T09:30:00.000Z
                next: null
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "500":
          $ref: "#/components/responses/InternalServerError"
  /v1/library/{name}:
    put:
      operationId: publishLibraryAsset
      tags:
        - Library
      summary: Publish a version of a named asset
      description: |-
        A file that equals the latest version makes no new one. No timeline changes until it is updated.

        Roles: member, admin.
      security:
        - bearer: []
        - session: []
      parameters:
        - name: name
          in: path
          required: true
          schema:
            type: string
          description: The name in the library. It may hold slashes.
          example: levels/town
        - name: message
          in: query
          description: Says what changed.
          schema:
            type: string
            maxLength: 2000
      requestBody:
        required: true
        description: A `.glb`, or a WAV, MP3, Ogg or AAC file, as the raw body; or a form whose `asset` parts are a `.gltf` and
          its files.
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
          multipart/form-data:
            schema:
              type: object
              properties:
                asset:
                  type: array
                  items:
                    type: string
                    format: binary
      responses:
        "200":
          description: The latest version.
          content:
            application/json:
              schema:
                type: object
                properties:
                  name:
                    type: string
                  version:
                    type: integer
                  asset:
                    type: string
                    description: The id of this version's file.
                  kind:
                    type: string
                    enum:
                      - model
                      - clips
                      - sound
                    description: "`clips` is a model with animations and nothing to draw."
                  type:
                    type: string
                    description: The media type.
                  size:
                    type: integer
                    description: In bytes.
                  clips:
                    type: array
                    items:
                      type:
                        - string
                        - integer
                    description: A model's animations.
                  thumbnailUrl:
                    description: Only the kind `model` has one.
                    type:
                      - string
                      - "null"
                  message:
                    type:
                      - string
                      - "null"
                  savedBy:
                    type: string
                    description: A token's name.
                  savedAt:
                    type: string
                    format: date-time
                  warnings:
                    type: array
                    items:
                      type: object
                      properties:
                        code:
                          type: string
                        message:
                          type: string
                      required:
                        - code
                        - message
                required:
                  - name
                  - version
                  - asset
                  - kind
                  - type
                  - size
                  - clips
                  - thumbnailUrl
                  - message
                  - savedBy
                  - savedAt
                  - warnings
              example:
                name: levels/town
                version: 2
                asset: 5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f
                kind: model
                type: model/gltf-binary
                size: 4162852
                clips: []
                thumbnailUrl: https://playblast.example/v1/assets/5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f/thumbnail.jpg
                message: Wider gate
                savedBy: level-export
                savedAt: 2026-03-02T09:30:00.000Z
                warnings: []
        "201":
          description: The name is new.
          content:
            application/json:
              schema:
                type: object
                properties:
                  name:
                    type: string
                  version:
                    type: integer
                  asset:
                    type: string
                    description: The id of this version's file.
                  kind:
                    type: string
                    enum:
                      - model
                      - clips
                      - sound
                    description: "`clips` is a model with animations and nothing to draw."
                  type:
                    type: string
                    description: The media type.
                  size:
                    type: integer
                    description: In bytes.
                  clips:
                    type: array
                    items:
                      type:
                        - string
                        - integer
                    description: A model's animations.
                  thumbnailUrl:
                    description: Only the kind `model` has one.
                    type:
                      - string
                      - "null"
                  message:
                    type:
                      - string
                      - "null"
                  savedBy:
                    type: string
                    description: A token's name.
                  savedAt:
                    type: string
                    format: date-time
                  warnings:
                    type: array
                    items:
                      type: object
                      properties:
                        code:
                          type: string
                        message:
                          type: string
                      required:
                        - code
                        - message
                required:
                  - name
                  - version
                  - asset
                  - kind
                  - type
                  - size
                  - clips
                  - thumbnailUrl
                  - message
                  - savedBy
                  - savedAt
                  - warnings
              example:
                name: levels/town
                version: 2
                asset: 5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f
                kind: model
                type: model/gltf-binary
                size: 4162852
                clips: []
                thumbnailUrl: https://playblast.example/v1/assets/5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f/thumbnail.jpg
                message: Wider gate
                savedBy: level-export
                savedAt: 2026-03-02T09:30:00.000Z
                warnings: []
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "408":
          $ref: "#/components/responses/RequestTimeout"
        "409":
          $ref: "#/components/responses/Conflict"
        "413":
          $ref: "#/components/responses/PayloadTooLarge"
        "422":
          $ref: "#/components/responses/UnprocessableEntity"
        "500":
          $ref: "#/components/responses/InternalServerError"
        "507":
          $ref: "#/components/responses/InsufficientStorage"
    get:
      operationId: getLibraryAsset
      tags:
        - Library
      summary: Get a named asset, its versions and the timelines that use it
      description: "Roles: member, admin."
      security:
        - bearer: []
        - session: []
      parameters:
        - name: name
          in: path
          required: true
          schema:
            type: string
          description: The name in the library. It may hold slashes.
          example: levels/town
      responses:
        "200":
          description: The latest version, with the others.
          content:
            application/json:
              schema:
                type: object
                properties:
                  name:
                    type: string
                  version:
                    type: integer
                  asset:
                    type: string
                    description: The id of this version's file.
                  kind:
                    type: string
                    enum:
                      - model
                      - clips
                      - sound
                    description: "`clips` is a model with animations and nothing to draw."
                  type:
                    type: string
                    description: The media type.
                  size:
                    type: integer
                    description: In bytes.
                  clips:
                    type: array
                    items:
                      type:
                        - string
                        - integer
                    description: A model's animations.
                  thumbnailUrl:
                    description: Only the kind `model` has one.
                    type:
                      - string
                      - "null"
                  message:
                    type:
                      - string
                      - "null"
                  savedBy:
                    type: string
                    description: A token's name.
                  savedAt:
                    type: string
                    format: date-time
                  versions:
                    type: array
                    items:
                      type: object
                      properties:
                        version:
                          type: integer
                        asset:
                          type: string
                          description: The id of this version's file.
                        kind:
                          type: string
                          enum:
                            - model
                            - clips
                            - sound
                          description: "`clips` is a model with animations and nothing to draw."
                        type:
                          type: string
                          description: The media type.
                        size:
                          type: integer
                          description: In bytes.
                        clips:
                          type: array
                          items:
                            type:
                              - string
                              - integer
                          description: A model's animations.
                        thumbnailUrl:
                          description: Only the kind `model` has one.
                          type:
                            - string
                            - "null"
                        message:
                          type:
                            - string
                            - "null"
                        savedBy:
                          type: string
                          description: A token's name.
                        savedAt:
                          type: string
                          format: date-time
                      required:
                        - version
                        - asset
                        - kind
                        - type
                        - size
                        - clips
                        - thumbnailUrl
                        - message
                        - savedBy
                        - savedAt
                    description: The oldest is first.
                  usedBy:
                    type: array
                    items:
                      type: object
                      properties:
                        id:
                          type: string
                          description: The timeline's id.
                        name:
                          type: string
                        version:
                          type: integer
                          description: The timeline's latest version.
                        libraryVersion:
                          description: The version of the asset that it uses, or null if its file is none of the versions on this server.
                          type:
                            - integer
                            - "null"
                      required:
                        - id
                        - name
                        - version
                        - libraryVersion
                    description: The timelines whose latest versions use it.
                required:
                  - name
                  - version
                  - asset
                  - kind
                  - type
                  - size
                  - clips
                  - thumbnailUrl
                  - message
                  - savedBy
                  - savedAt
                  - versions
                  - usedBy
              example:
                name: levels/town
                version: 2
                asset: 5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f
                kind: model
                type: model/gltf-binary
                size: 4162852
                clips: []
                thumbnailUrl: https://playblast.example/v1/assets/5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f/thumbnail.jpg
                message: Wider gate
                savedBy: level-export
                savedAt: 2026-03-02T09:30:00.000Z
                versions:
                  - version: 2
                    asset: 5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f
                    kind: model
                    type: model/gltf-binary
                    size: 4162852
                    clips: []
                    thumbnailUrl: https://playblast.example/v1/assets/5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f/thumbnail.jpg
                    message: Wider gate
                    savedBy: level-export
                    savedAt: 2026-03-02T09:30:00.000Z
                usedBy:
                  - id: gate-reveal
                    name: Gate reveal
                    version: 7
                    libraryVersion: 2
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "500":
          $ref: "#/components/responses/InternalServerError"
    delete:
      operationId: deleteLibraryAsset
      tags:
        - Library
      summary: Remove a name that no timeline uses
      description: |-
        Old versions of timelines keep their files.

        Roles: admin.
      security:
        - bearer: []
        - session: []
      parameters:
        - name: name
          in: path
          required: true
          schema:
            type: string
          description: The name in the library. It may hold slashes.
          example: levels/town
      responses:
        "204":
          description: Removed.
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "409":
          $ref: "#/components/responses/Conflict"
        "500":
          $ref: "#/components/responses/InternalServerError"
  /v1/library/{name}/update:
    post:
      operationId: updateLibraryUsers
      tags:
        - Library
      summary: Save a new version of every timeline that uses a named asset
      description: >-
        Nodes and clips are followed by name. A timeline that uses one that has gone is reported, and is left as it is
        unless `force` is set. It is safe to repeat.


        Roles: member, admin.
      security:
        - bearer: []
        - session: []
      parameters:
        - name: name
          in: path
          required: true
          schema:
            type: string
          description: The name in the library. It may hold slashes.
          example: levels/town
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                version:
                  description: The version to move to. By default, the latest.
                  type: integer
                  minimum: 1
                timelines:
                  description: The ids of the only timelines to update.
                  type: array
                  items:
                    type: string
                force:
                  description: Also saves those with missing parts. Such an object becomes an empty, and such a clip is removed.
                  type: boolean
                adopt:
                  description: Also takes timelines that hold a version's file without the name, or the name with another file.
                  type: boolean
                dryRun:
                  description: Reports what would happen, and saves nothing.
                  type: boolean
                message:
                  description: The message of each new version.
                  type: string
                  maxLength: 2000
              additionalProperties: false
            example:
              dryRun: true
      responses:
        "200":
          description: What became of each timeline.
          content:
            application/json:
              schema:
                type: object
                properties:
                  name:
                    type: string
                  version:
                    type: integer
                    description: The version that the timelines were moved to.
                  timelines:
                    type: array
                    items:
                      type: object
                      properties:
                        id:
                          type: string
                        status:
                          type: string
                          enum:
                            - updated
                            - current
                            - blocked
                            - unrelated
                            - failed
                          description: "`updated`: a version was saved. `current`: it needed none. `blocked`: it uses parts that have gone.
                            `unrelated`: it has the name, but its file is none of the versions here. `failed`: see
                            `error`."
                        version:
                          type: integer
                          description: The timeline's latest version, after the update.
                        missing:
                          type: array
                          items:
                            type: object
                            properties:
                              kind:
                                type: string
                                enum:
                                  - node
                                  - clip
                              object:
                                type: string
                                description: The id of the object that places the node, or plays the clip.
                              name:
                                description: The name of the node or the clip, or its index if it has none.
                                type:
                                  - string
                                  - integer
                              message:
                                type: string
                            required:
                              - kind
                              - object
                              - name
                              - message
                          description: The nodes and clips that it uses and that have gone.
                        warnings:
                          type: array
                          items:
                            type: object
                            properties:
                              code:
                                type: string
                              message:
                                type: string
                            required:
                              - code
                              - message
                        error:
                          anyOf:
                            - type: object
                              properties:
                                code:
                                  type: string
                                detail:
                                  type: string
                              required:
                                - code
                                - detail
                            - type: "null"
                      required:
                        - id
                        - status
                        - version
                        - missing
                        - warnings
                        - error
                required:
                  - name
                  - version
                  - timelines
              example:
                name: levels/town
                version: 2
                timelines:
                  - id: gate-reveal
                    status: updated
                    version: 8
                    missing: []
                    warnings: []
                    error: null
                  - id: siege
                    status: blocked
                    version: 3
                    missing:
                      - kind: node
                        object: door
                        name: Door
                        message: The node "Door" of the object "door" has gone.
                    warnings: []
                    error: null
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "408":
          $ref: "#/components/responses/RequestTimeout"
        "413":
          $ref: "#/components/responses/PayloadTooLarge"
        "500":
          $ref: "#/components/responses/InternalServerError"
  /v1/assets/{assetId}/thumbnail.jpg:
    get:
      operationId: getAssetThumbnail
      tags:
        - Library
      summary: Draw a small picture of a model
      description: "Roles: member, admin."
      security:
        - bearer: []
        - session: []
      parameters:
        - name: assetId
          in: path
          required: true
          schema:
            type: string
          description: The asset's id.
          example: 5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f
      responses:
        "200":
          description: The whole model, at rest.
          content:
            image/jpeg: {}
        "304":
          description: It is as `If-None-Match` says.
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "412":
          $ref: "#/components/responses/PreconditionFailed"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "500":
          $ref: "#/components/responses/InternalServerError"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
  /v1/timelines/{id}/file:
    get:
      operationId: getFile
      tags:
        - Reads
      summary: Download a version
      description: |-
        A dump's options default to those that its object was imported with.

        Roles: view, comment, approve, edit, member, admin.
      security:
        - bearer: []
        - link: []
        - session: []
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
          description: The timeline's id.
          example: gate-reveal
        - name: version
          in: query
          description: A version's number, `latest` or `approved`. By default the latest, or the one that a link is pinned to.
          schema:
            anyOf:
              - type: integer
                minimum: 1
              - type: string
                enum:
                  - latest
                  - approved
        - name: format
          in: query
          description: "`original` is the dump, `.chan`, JSON or subtitle file as it was uploaded, and otherwise the `.timeline`."
          schema:
            default: timeline
            type: string
            enum:
              - timeline
              - json
              - cutscene
              - glb
              - dump
              - chan
              - srt
              - vtt
              - otio
              - edl
              - original
        - name: embed
          in: query
          description: Puts the models and sounds inside a `.timeline`.
          schema:
            type: boolean
        - name: uncut
          in: query
          description: Writes the whole action, as it was before any re-cut. The game needs this.
          schema:
            type: boolean
        - name: handles
          in: query
          description: For OTIO or an EDL, the handles that the shot movies are rendered with.
          schema:
            type: integer
            minimum: 0
            maximum: 1000
        - name: layout
          in: query
          description: The order and sizes of a dump's parts.
          schema:
            type: string
            enum:
              - cks-count8-bool1
              - cks-count8-bool4
              - cks-count4-bool1
              - cks-count4-bool4
              - csk-count8-bool1
              - csk-count8-bool4
              - csk-count4-bool1
              - csk-count4-bool4
              - sck-count8-bool1
              - sck-count8-bool4
              - sck-count4-bool1
              - sck-count4-bool4
              - sk-bool1
              - sk-bool4
        - name: quaternion
          in: query
          description: The order of a dump's quaternions. wxyz by default.
          schema:
            type: string
            enum:
              - wxyz
              - xyzw
        - name: axes
          in: query
          description: A dump's handedness and up axis. lh-y-up by default.
          schema:
            type: string
            enum:
              - lh-y-up
              - rh-y-up
              - rh-z-up
              - lh-z-up
        - name: units
          in: query
          description: The unit of length. By default cm in a dump, and m in a .chan.
          schema:
            type: string
            enum:
              - cm
              - m
        - name: subject
          in: query
          description: What a dump or a .chan moves. camera by default.
          schema:
            type: string
            enum:
              - camera
              - actor
        - name: rotationOrder
          in: query
          description: A .chan's turns, in the order applied. ZXY by default; Blender writes XYZ.
          schema:
            type: string
            enum:
              - ZXY
              - XYZ
              - XZY
              - YXZ
              - YZX
              - ZYX
        - name: object
          in: query
          description: The object to write as a dump or a .chan. By default the camera, as cut.
          schema:
            type: string
            minLength: 1
        - name: language
          in: query
          description: The language of SRT or WebVTT subtitles. By default the first track's.
          schema:
            type: string
            maxLength: 35
            pattern: ^[A-Za-z]{2,8}([-_][A-Za-z0-9]{1,8})*$
      responses:
        "200":
          description: The file.
          headers:
            Playblast-Warnings:
              description: A JSON array of `{ code, message }`, in ASCII, of at most 2 KiB.
              schema:
                type: string
          content:
            application/octet-stream: {}
            application/json: {}
            model/gltf-binary: {}
            application/x-subrip: {}
            text/vtt: {}
            application/vnd.pixar.opentimelineio+json: {}
            text/plain: {}
        "206":
          description: Part of a `timeline` or an `original`.
          content:
            application/octet-stream: {}
        "304":
          description: It is as `If-None-Match` says.
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "412":
          $ref: "#/components/responses/PreconditionFailed"
        "416":
          $ref: "#/components/responses/RangeNotSatisfiable"
        "422":
          $ref: "#/components/responses/UnprocessableEntity"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "500":
          $ref: "#/components/responses/InternalServerError"
  /v1/timelines/{id}/frames/{frame}.json:
    get:
      operationId: getState
      tags:
        - Reads
      summary: Get the state of a frame
      description: "Roles: view, comment, approve, edit, member, admin."
      security:
        - bearer: []
        - link: []
        - session: []
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
          description: The timeline's id.
          example: gate-reveal
        - name: frame
          in: path
          required: true
          schema:
            type: string
          description: From 0. It may be fractional.
          example: "0"
        - name: version
          in: query
          description: A version's number, `latest` or `approved`. By default the latest, or the one that a link is pinned to.
          schema:
            anyOf:
              - type: integer
                minimum: 1
              - type: string
                enum:
                  - latest
                  - approved
        - name: explain
          in: query
          description: Adds the sections behind each value, with bias and weight.
          schema:
            default: false
            type: boolean
      responses:
        "200":
          description: The state.
          content:
            application/json:
              schema:
                type: object
                properties:
                  frame:
                    type: number
                  camera:
                    type:
                      - string
                      - "null"
                  shot:
                    type:
                      - string
                      - "null"
                  view:
                    anyOf:
                      - type: object
                        properties:
                          translation:
                            minItems: 3
                            maxItems: 3
                            type: array
                            items:
                              type: number
                          rotation:
                            minItems: 4
                            maxItems: 4
                            type: array
                            items:
                              type: number
                          fov:
                            type: number
                          focusDistance:
                            type: number
                          fStop:
                            type: number
                          orthoHeight:
                            type: number
                          blend:
                            description: "While a cut blends in: the camera of the shot before, and how far the view has come from it."
                            type: object
                            properties:
                              from:
                                type: string
                              progress:
                                type: number
                            required:
                              - from
                              - progress
                        required:
                          - translation
                          - rotation
                          - fov
                      - type: "null"
                    description: What is drawn. It is null if there is no camera.
                  fade:
                    type: object
                    properties:
                      color:
                        type: string
                      opacity:
                        type: number
                    required:
                      - color
                      - opacity
                  subtitles:
                    type: array
                    items:
                      type: object
                      properties:
                        language:
                          type: string
                        text:
                          type: string
                        speaker:
                          type: string
                      required:
                        - language
                        - text
                  objects:
                    type: object
                    propertyNames:
                      type: string
                    additionalProperties:
                      type: object
                      properties:
                        translation:
                          minItems: 3
                          maxItems: 3
                          type: array
                          items:
                            type: number
                        rotation:
                          minItems: 4
                          maxItems: 4
                          type: array
                          items:
                            type: number
                        scale:
                          minItems: 3
                          maxItems: 3
                          type: array
                          items:
                            type: number
                        world:
                          minItems: 16
                          maxItems: 16
                          type: array
                          items:
                            type: number
                          description: Column-major.
                        visible:
                          type: boolean
                        shown:
                          type: boolean
                          description: Whether it and all its ancestors are visible.
                        parent:
                          type:
                            - string
                            - "null"
                        joint:
                          description: The joint of its parent that holds it.
                          type: string
                        keyed:
                          description: Its transform before constraints, joints and keepWorld, and the matrix of the space that is in.
                          type: object
                          properties:
                            translation:
                              minItems: 3
                              maxItems: 3
                              type: array
                              items:
                                type: number
                            rotation:
                              minItems: 4
                              maxItems: 4
                              type: array
                              items:
                                type: number
                            scale:
                              minItems: 3
                              maxItems: 3
                              type: array
                              items:
                                type: number
                            space:
                              minItems: 16
                              maxItems: 16
                              type: array
                              items:
                                type: number
                          required:
                            - translation
                            - rotation
                            - scale
                            - space
                        fov:
                          type: number
                        color:
                          type: string
                        intensity:
                          type: number
                        focusDistance:
                          type: number
                        fStop:
                          type: number
                        exposure:
                          type: number
                        ambient:
                          type: number
                        skyColor:
                          type: string
                        horizonColor:
                          type: string
                        fogColor:
                          type: string
                        fogDistance:
                          type: number
                        clips:
                          type: array
                          items:
                            type: object
                            properties:
                              clip:
                                type:
                                  - string
                                  - integer
                              asset:
                                description: The model that holds the clip, if that is not the object's own.
                                type: string
                              time:
                                type: number
                                description: In seconds, and not wrapped.
                              loop:
                                type: boolean
                              weight:
                                type: number
                              bias:
                                type: number
                              kept:
                                type: boolean
                            required:
                              - clip
                              - time
                              - loop
                              - weight
                              - bias
                      required:
                        - translation
                        - rotation
                        - scale
                        - world
                        - visible
                        - shown
                        - parent
                  explain:
                    type: object
                    properties:
                      timeline:
                        type: object
                        propertyNames:
                          type: string
                        additionalProperties:
                          type: object
                          properties:
                            value:
                              anyOf:
                                - type: number
                                - type: array
                                  items:
                                    type: number
                                - type: boolean
                                - type: string
                                - type: "null"
                            base:
                              anyOf:
                                - type: number
                                - type: array
                                  items:
                                    type: number
                                - type: boolean
                                - type: string
                                - type: "null"
                            kept:
                              type: array
                              items:
                                type: object
                                properties:
                                  sequenceId:
                                    type: number
                                  sequence:
                                    type:
                                      - string
                                      - "null"
                                  track:
                                    type: string
                                  section:
                                    type: string
                                  bias:
                                    type: number
                                  blend:
                                    type: string
                                    enum:
                                      - absolute
                                      - relative
                                      - additive
                                  frame:
                                    type: number
                                required:
                                  - sequenceId
                                  - sequence
                                  - track
                                  - section
                                  - bias
                                  - blend
                                  - frame
                            contributors:
                              type: array
                              items:
                                type: object
                                properties:
                                  sequenceId:
                                    type: number
                                  sequence:
                                    type:
                                      - string
                                      - "null"
                                  track:
                                    type: string
                                  section:
                                    type: string
                                  bias:
                                    type: number
                                  blend:
                                    type: string
                                    enum:
                                      - absolute
                                      - relative
                                      - additive
                                  frame:
                                    type: number
                                  value:
                                    anyOf:
                                      - type: number
                                      - type: array
                                        items:
                                          type: number
                                      - type: boolean
                                      - type: string
                                      - type: "null"
                                  weight:
                                    type: number
                                  share:
                                    type: number
                                    description: How much of its value reaches the result.
                                required:
                                  - sequenceId
                                  - sequence
                                  - track
                                  - section
                                  - bias
                                  - blend
                                  - frame
                                  - value
                                  - weight
                                  - share
                          required:
                            - value
                            - base
                            - kept
                            - contributors
                      objects:
                        type: object
                        propertyNames:
                          type: string
                        additionalProperties:
                          type: object
                          propertyNames:
                            type: string
                          additionalProperties:
                            type: object
                            properties:
                              value:
                                anyOf:
                                  - type: number
                                  - type: array
                                    items:
                                      type: number
                                  - type: boolean
                                  - type: string
                                  - type: "null"
                              base:
                                anyOf:
                                  - type: number
                                  - type: array
                                    items:
                                      type: number
                                  - type: boolean
                                  - type: string
                                  - type: "null"
                              kept:
                                type: array
                                items:
                                  type: object
                                  properties:
                                    sequenceId:
                                      type: number
                                    sequence:
                                      type:
                                        - string
                                        - "null"
                                    track:
                                      type: string
                                    section:
                                      type: string
                                    bias:
                                      type: number
                                    blend:
                                      type: string
                                      enum:
                                        - absolute
                                        - relative
                                        - additive
                                    frame:
                                      type: number
                                  required:
                                    - sequenceId
                                    - sequence
                                    - track
                                    - section
                                    - bias
                                    - blend
                                    - frame
                              contributors:
                                type: array
                                items:
                                  type: object
                                  properties:
                                    sequenceId:
                                      type: number
                                    sequence:
                                      type:
                                        - string
                                        - "null"
                                    track:
                                      type: string
                                    section:
                                      type: string
                                    bias:
                                      type: number
                                    blend:
                                      type: string
                                      enum:
                                        - absolute
                                        - relative
                                        - additive
                                    frame:
                                      type: number
                                    value:
                                      anyOf:
                                        - type: number
                                        - type: array
                                          items:
                                            type: number
                                        - type: boolean
                                        - type: string
                                        - type: "null"
                                    weight:
                                      type: number
                                    share:
                                      type: number
                                      description: How much of its value reaches the result.
                                  required:
                                    - sequenceId
                                    - sequence
                                    - track
                                    - section
                                    - bias
                                    - blend
                                    - frame
                                    - value
                                    - weight
                                    - share
                            required:
                              - value
                              - base
                              - kept
                              - contributors
                      constraints:
                        description: By object, its constraints in the order in which they apply.
                        type: object
                        propertyNames:
                          type: string
                        additionalProperties:
                          type: array
                          items:
                            type: object
                            properties:
                              sequenceId:
                                type: number
                              sequence:
                                type:
                                  - string
                                  - "null"
                              track:
                                type: string
                              section:
                                type: string
                              bias:
                                type: number
                              blend:
                                type: string
                                enum:
                                  - absolute
                                  - relative
                                  - additive
                              frame:
                                type: number
                              kind:
                                type: string
                                enum:
                                  - follow
                                  - lookAt
                                  - shake
                                  - focus
                              weight:
                                type: number
                              share:
                                type: number
                              target:
                                type: string
                              joint:
                                type: string
                              point:
                                description: The point in the world that it works from.
                                minItems: 3
                                maxItems: 3
                                type: array
                                items:
                                  type: number
                            required:
                              - sequenceId
                              - sequence
                              - track
                              - section
                              - bias
                              - blend
                              - frame
                              - kind
                              - weight
                              - share
                      overlays:
                        type: array
                        items:
                          type: object
                          properties:
                            sequenceId:
                              type: number
                            sequence:
                              type:
                                - string
                                - "null"
                            track:
                              type: string
                            section:
                              type: string
                            bias:
                              type: number
                            blend:
                              type: string
                              enum:
                                - absolute
                                - relative
                                - additive
                            frame:
                              type: number
                            kind:
                              type: string
                              enum:
                                - fade
                                - subtitle
                            weight:
                              type: number
                            share:
                              type: number
                          required:
                            - sequenceId
                            - sequence
                            - track
                            - section
                            - bias
                            - blend
                            - frame
                            - kind
                            - weight
                            - share
                    required:
                      - timeline
                      - objects
                required:
                  - frame
                  - camera
                  - shot
                  - view
                  - objects
              example:
                frame: 12.5
                camera: cam
                shot: sh010
                view:
                  translation:
                    - 0
                    - 2
                    - 8
                  rotation:
                    - 0
                    - 0
                    - 0
                    - 1
                  fov: 40
                objects:
                  cam:
                    translation:
                      - 0
                      - 2
                      - 8
                    rotation:
                      - 0
                      - 0
                      - 0
                      - 1
                    scale:
                      - 1
                      - 1
                      - 1
                    world:
                      - 1
                      - 0
                      - 0
                      - 0
                      - 0
                      - 1
                      - 0
                      - 0
                      - 0
                      - 0
                      - 1
                      - 0
                      - 0
                      - 2
                      - 8
                      - 1
                    visible: true
                    shown: true
                    parent: null
                    fov: 40
        "304":
          description: It is as `If-None-Match` says.
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "412":
          $ref: "#/components/responses/PreconditionFailed"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "500":
          $ref: "#/components/responses/InternalServerError"
  /v1/timelines/{id}/field:
    get:
      operationId: getField
      tags:
        - Reads
      summary: Get the evaluation field
      description: "Roles: view, comment, approve, edit, member, admin."
      security:
        - bearer: []
        - link: []
        - session: []
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
          description: The timeline's id.
          example: gate-reveal
        - name: version
          in: query
          description: A version's number, `latest` or `approved`. By default the latest, or the one that a link is pinned to.
          schema:
            anyOf:
              - type: integer
                minimum: 1
              - type: string
                enum:
                  - latest
                  - approved
        - name: from
          in: query
          description: The first frame. 0 by default.
          schema:
            type: number
            minimum: 0
        - name: to
          in: query
          description: The frame after the last. The end by default.
          schema:
            type: number
            minimum: 0
      responses:
        "200":
          description: Ranges in which the same sections play, each with its work in order.
          content:
            application/json:
              schema:
                type: object
                properties:
                  segments:
                    type: array
                    items:
                      type: object
                      properties:
                        start:
                          type: number
                        end:
                          type: number
                        work:
                          type: array
                          items:
                            type: object
                            properties:
                              kind:
                                type: string
                              object:
                                type:
                                  - string
                                  - "null"
                              sequenceId:
                                type: number
                              sequence:
                                type:
                                  - string
                                  - "null"
                              track:
                                type: string
                              section:
                                type: string
                              bias:
                                type: number
                              group:
                                type: number
                              priority:
                                type: number
                              loop:
                                description: A looping sub-sequence's own field, in this same form and in its own frames.
                                type: object
                                properties: {}
                                additionalProperties: {}
                            required:
                              - kind
                              - object
                              - sequenceId
                              - sequence
                              - track
                              - section
                              - bias
                              - group
                              - priority
                      required:
                        - start
                        - end
                        - work
                required:
                  - segments
              example:
                segments:
                  - start: 0
                    end: 60
                    work:
                      - kind: keys
                        track: move
                        section: push
                        object: cam
                        sequence: null
                        sequenceId: 0
                        bias: 0
                        group: 200
                        priority: 0
                  - start: 60
                    end: 120
                    work: []
        "304":
          description: It is as `If-None-Match` says.
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "412":
          $ref: "#/components/responses/PreconditionFailed"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "500":
          $ref: "#/components/responses/InternalServerError"
  /v1/timelines/{id}/events:
    get:
      operationId: getEvents
      tags:
        - Reads
      summary: List the events of one pass
      description: "Roles: view, comment, approve, edit, member, admin."
      security:
        - bearer: []
        - link: []
        - session: []
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
          description: The timeline's id.
          example: gate-reveal
        - name: version
          in: query
          description: A version's number, `latest` or `approved`. By default the latest, or the one that a link is pinned to.
          schema:
            anyOf:
              - type: integer
                minimum: 1
              - type: string
                enum:
                  - latest
                  - approved
        - name: from
          in: query
          description: The first frame. 0 by default.
          schema:
            type: number
            minimum: 0
        - name: to
          in: query
          description: The frame after the last. The end by default.
          schema:
            type: number
            minimum: 0
      responses:
        "200":
          description: In order, in root frames.
          content:
            application/json:
              schema:
                type: object
                properties:
                  events:
                    type: array
                    items:
                      type: object
                      properties:
                        frame:
                          type: number
                        name:
                          type: string
                        payload: {}
                        sequenceId:
                          type: number
                      required:
                        - frame
                        - name
                        - payload
                        - sequenceId
                required:
                  - events
              example:
                events:
                  - frame: 10
                    name: boom
                    payload:
                      size: 2
                    sequenceId: 0
        "304":
          description: It is as `If-None-Match` says.
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "412":
          $ref: "#/components/responses/PreconditionFailed"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "500":
          $ref: "#/components/responses/InternalServerError"
  /v1/timelines/{id}/lint:
    get:
      operationId: lintTimeline
      tags:
        - Reads
      summary: Find likely mistakes
      description: "Roles: view, comment, approve, edit, member, admin."
      security:
        - bearer: []
        - link: []
        - session: []
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
          description: The timeline's id.
          example: gate-reveal
        - name: version
          in: query
          description: A version's number, `latest` or `approved`. By default the latest, or the one that a link is pinned to.
          schema:
            anyOf:
              - type: integer
                minimum: 1
              - type: string
                enum:
                  - latest
                  - approved
      responses:
        "200":
          description: By frame.
          content:
            application/json:
              schema:
                type: object
                properties:
                  findings:
                    type: array
                    items:
                      type: object
                      properties:
                        rule:
                          type: string
                          enum:
                            - position-pop
                            - rotation-pop
                            - zero-scale
                            - one-frame-shot
                            - camera-gap
                            - overlapping-cuts
                            - shot-past-camera
                            - blend-from-elsewhere
                            - blend-past-shot
                            - always-faded
                            - hidden-section
                            - unreached-key
                            - unreached-event
                            - unreached-section
                            - unused-sequence
                            - no-effect
                            - unknown-joint
                            - subject-out-of-frame
                            - subject-hidden
                            - crosses-the-line
                            - camera-through-wall
                            - unused-waiver
                            - incomplete
                        severity:
                          type: string
                          enum:
                            - error
                            - warning
                          description: An error is certainly broken. A warning may be meant.
                        frame:
                          type: number
                        endFrame:
                          description: For a finding that lasts, the frame after its last.
                          type: number
                        message:
                          type: string
                        object:
                          type: string
                        shot:
                          description: The name of the shot that it is in.
                          type: string
                        path:
                          type: string
                      required:
                        - rule
                        - severity
                        - frame
                        - message
                    description: Those that are not waived.
                  waived:
                    description: Those that the document waives, if any.
                    type: array
                    items:
                      type: object
                      properties:
                        rule:
                          type: string
                          enum:
                            - position-pop
                            - rotation-pop
                            - zero-scale
                            - one-frame-shot
                            - camera-gap
                            - overlapping-cuts
                            - shot-past-camera
                            - blend-from-elsewhere
                            - blend-past-shot
                            - always-faded
                            - hidden-section
                            - unreached-key
                            - unreached-event
                            - unreached-section
                            - unused-sequence
                            - no-effect
                            - unknown-joint
                            - subject-out-of-frame
                            - subject-hidden
                            - crosses-the-line
                            - camera-through-wall
                            - unused-waiver
                            - incomplete
                        severity:
                          type: string
                          enum:
                            - error
                            - warning
                          description: An error is certainly broken. A warning may be meant.
                        frame:
                          type: number
                        endFrame:
                          description: For a finding that lasts, the frame after its last.
                          type: number
                        message:
                          type: string
                        object:
                          type: string
                        shot:
                          description: The name of the shot that it is in.
                          type: string
                        path:
                          type: string
                        reason:
                          type: string
                      required:
                        - rule
                        - severity
                        - frame
                        - message
                        - reason
                required:
                  - findings
              example:
                findings:
                  - rule: position-pop
                    severity: warning
                    frame: 85
                    object: cam
                    message: '"cam" jumps 15.36 m in one frame.'
        "304":
          description: It is as `If-None-Match` says.
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "412":
          $ref: "#/components/responses/PreconditionFailed"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "500":
          $ref: "#/components/responses/InternalServerError"
  /v1/timelines/{id}/frames/{frame}.png:
    get:
      operationId: getStillPng
      tags:
        - Stills
      summary: Draw a frame as PNG
      description: "Roles: view, comment, approve, edit, member, admin."
      security:
        - bearer: []
        - link: []
        - session: []
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
          description: The timeline's id.
          example: gate-reveal
        - name: frame
          in: path
          required: true
          schema:
            type: string
          description: From 0. It may be fractional.
          example: "0"
        - name: version
          in: query
          description: A version's number, `latest` or `approved`. By default the latest, or the one that a link is pinned to.
          schema:
            anyOf:
              - type: integer
                minimum: 1
              - type: string
                enum:
                  - latest
                  - approved
        - name: width
          in: query
          description: In pixels. 1280 by default. Given alone, it keeps the timeline's aspect, or 16:9.
          schema:
            type: integer
            minimum: 1
        - name: height
          in: query
          description: In pixels. Given alone, it keeps the timeline's aspect, or 16:9.
          schema:
            type: integer
            minimum: 1
        - name: quality
          in: query
          description: full by default. draft has no anti-aliasing or shadows.
          schema:
            type: string
            enum:
              - full
              - draft
        - name: camera
          in: query
          description: The id of a camera to look through, whatever the cuts.
          schema:
            type: string
            minLength: 1
        - name: burnIn
          in: query
          description: Shows the name, shot, frame, timecode and lens.
          schema:
            type: boolean
        - name: subtitles
          in: query
          description: The language of the subtitles, or off. By default, that of the timeline's first subtitle track.
          schema:
            type: string
            minLength: 1
        - name: shot
          in: query
          description: Shows only this shot, by its name or its clip's, with a timecode track.
          schema:
            type: string
            minLength: 1
        - name: handles
          in: query
          description: The frames of the action to show before and after that shot. 0 by default.
          schema:
            type: integer
            minimum: 0
            maximum: 1000
      responses:
        "200":
          description: What that frame of the video shows.
          content:
            image/png: {}
        "304":
          description: It is as `If-None-Match` says.
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "412":
          $ref: "#/components/responses/PreconditionFailed"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "500":
          $ref: "#/components/responses/InternalServerError"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
  /v1/timelines/{id}/frames/{frame}.jpg:
    get:
      operationId: getStillJpg
      tags:
        - Stills
      summary: Draw a frame as JPG
      description: "Roles: view, comment, approve, edit, member, admin."
      security:
        - bearer: []
        - link: []
        - session: []
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
          description: The timeline's id.
          example: gate-reveal
        - name: frame
          in: path
          required: true
          schema:
            type: string
          description: From 0. It may be fractional.
          example: "0"
        - name: version
          in: query
          description: A version's number, `latest` or `approved`. By default the latest, or the one that a link is pinned to.
          schema:
            anyOf:
              - type: integer
                minimum: 1
              - type: string
                enum:
                  - latest
                  - approved
        - name: width
          in: query
          description: In pixels. 1280 by default. Given alone, it keeps the timeline's aspect, or 16:9.
          schema:
            type: integer
            minimum: 1
        - name: height
          in: query
          description: In pixels. Given alone, it keeps the timeline's aspect, or 16:9.
          schema:
            type: integer
            minimum: 1
        - name: quality
          in: query
          description: full by default. draft has no anti-aliasing or shadows.
          schema:
            type: string
            enum:
              - full
              - draft
        - name: camera
          in: query
          description: The id of a camera to look through, whatever the cuts.
          schema:
            type: string
            minLength: 1
        - name: burnIn
          in: query
          description: Shows the name, shot, frame, timecode and lens.
          schema:
            type: boolean
        - name: subtitles
          in: query
          description: The language of the subtitles, or off. By default, that of the timeline's first subtitle track.
          schema:
            type: string
            minLength: 1
        - name: shot
          in: query
          description: Shows only this shot, by its name or its clip's, with a timecode track.
          schema:
            type: string
            minLength: 1
        - name: handles
          in: query
          description: The frames of the action to show before and after that shot. 0 by default.
          schema:
            type: integer
            minimum: 0
            maximum: 1000
      responses:
        "200":
          description: What that frame of the video shows.
          content:
            image/jpeg: {}
        "304":
          description: It is as `If-None-Match` says.
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "412":
          $ref: "#/components/responses/PreconditionFailed"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "500":
          $ref: "#/components/responses/InternalServerError"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
  /v1/timelines/{id}/frames/{frame}.webp:
    get:
      operationId: getStillWebp
      tags:
        - Stills
      summary: Draw a frame as WEBP
      description: "Roles: view, comment, approve, edit, member, admin."
      security:
        - bearer: []
        - link: []
        - session: []
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
          description: The timeline's id.
          example: gate-reveal
        - name: frame
          in: path
          required: true
          schema:
            type: string
          description: From 0. It may be fractional.
          example: "0"
        - name: version
          in: query
          description: A version's number, `latest` or `approved`. By default the latest, or the one that a link is pinned to.
          schema:
            anyOf:
              - type: integer
                minimum: 1
              - type: string
                enum:
                  - latest
                  - approved
        - name: width
          in: query
          description: In pixels. 1280 by default. Given alone, it keeps the timeline's aspect, or 16:9.
          schema:
            type: integer
            minimum: 1
        - name: height
          in: query
          description: In pixels. Given alone, it keeps the timeline's aspect, or 16:9.
          schema:
            type: integer
            minimum: 1
        - name: quality
          in: query
          description: full by default. draft has no anti-aliasing or shadows.
          schema:
            type: string
            enum:
              - full
              - draft
        - name: camera
          in: query
          description: The id of a camera to look through, whatever the cuts.
          schema:
            type: string
            minLength: 1
        - name: burnIn
          in: query
          description: Shows the name, shot, frame, timecode and lens.
          schema:
            type: boolean
        - name: subtitles
          in: query
          description: The language of the subtitles, or off. By default, that of the timeline's first subtitle track.
          schema:
            type: string
            minLength: 1
        - name: shot
          in: query
          description: Shows only this shot, by its name or its clip's, with a timecode track.
          schema:
            type: string
            minLength: 1
        - name: handles
          in: query
          description: The frames of the action to show before and after that shot. 0 by default.
          schema:
            type: integer
            minimum: 0
            maximum: 1000
      responses:
        "200":
          description: What that frame of the video shows.
          content:
            image/webp: {}
        "304":
          description: It is as `If-None-Match` says.
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "412":
          $ref: "#/components/responses/PreconditionFailed"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "500":
          $ref: "#/components/responses/InternalServerError"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
  /v1/timelines/{id}/contact-sheet.jpg:
    get:
      operationId: getContactSheet
      tags:
        - Stills
      summary: Draw a labelled grid of frames
      description: >-
        The frames are spread evenly from the first to the last. `width` and `height` are those of one tile, 384 wide by
        default.


        Roles: view, comment, approve, edit, member, admin.
      security:
        - bearer: []
        - link: []
        - session: []
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
          description: The timeline's id.
          example: gate-reveal
        - name: version
          in: query
          description: A version's number, `latest` or `approved`. By default the latest, or the one that a link is pinned to.
          schema:
            anyOf:
              - type: integer
                minimum: 1
              - type: string
                enum:
                  - latest
                  - approved
        - name: width
          in: query
          description: In pixels. 1280 by default. Given alone, it keeps the timeline's aspect, or 16:9.
          schema:
            type: integer
            minimum: 1
        - name: height
          in: query
          description: In pixels. Given alone, it keeps the timeline's aspect, or 16:9.
          schema:
            type: integer
            minimum: 1
        - name: quality
          in: query
          description: full by default. draft has no anti-aliasing or shadows.
          schema:
            type: string
            enum:
              - full
              - draft
        - name: camera
          in: query
          description: The id of a camera to look through, whatever the cuts.
          schema:
            type: string
            minLength: 1
        - name: burnIn
          in: query
          description: Shows the name, shot, frame, timecode and lens.
          schema:
            type: boolean
        - name: subtitles
          in: query
          description: The language of the subtitles, or off. By default, that of the timeline's first subtitle track.
          schema:
            type: string
            minLength: 1
        - name: shot
          in: query
          description: Shows only this shot, by its name or its clip's, with a timecode track.
          schema:
            type: string
            minLength: 1
        - name: handles
          in: query
          description: The frames of the action to show before and after that shot. 0 by default.
          schema:
            type: integer
            minimum: 0
            maximum: 1000
        - name: count
          in: query
          schema:
            default: 12
            type: integer
            minimum: 1
            maximum: 100
        - name: columns
          in: query
          schema:
            default: 4
            type: integer
            minimum: 1
            maximum: 20
      responses:
        "200":
          description: The sheet.
          content:
            image/jpeg: {}
        "304":
          description: It is as `If-None-Match` says.
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "412":
          $ref: "#/components/responses/PreconditionFailed"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "500":
          $ref: "#/components/responses/InternalServerError"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
  /v1/timelines/{id}/links:
    post:
      operationId: createLink
      tags:
        - Links
      summary: Make a link
      description: "Roles: member, admin."
      security:
        - bearer: []
        - session: []
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
          description: The timeline's id.
          example: gate-reveal
        - name: Idempotency-Key
          in: header
          description: A repeat of the request under the same key gets the same link.
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                role:
                  type: string
                  enum:
                    - view
                    - comment
                    - approve
                    - edit
                label:
                  description: Who or what it is for. Versions that it saves carry this name.
                  type: string
                  minLength: 1
                  maxLength: 200
                version:
                  description: Pins it to one version, which is then never pruned.
                  type: integer
                  minimum: 1
                expiresAt:
                  type: string
                  format: date-time
                passphrase:
                  type: string
                  minLength: 1
                  maxLength: 200
              required:
                - role
              additionalProperties: false
            example:
              role: view
              label: Director
              version: 3
      responses:
        "201":
          description: The link.
          content:
            application/json:
              schema:
                type: object
                properties:
                  id:
                    type: string
                  role:
                    type: string
                    enum:
                      - view
                      - comment
                      - approve
                      - edit
                  label:
                    type:
                      - string
                      - "null"
                  version:
                    type:
                      - integer
                      - "null"
                  expiresAt:
                    anyOf:
                      - type: string
                        format: date-time
                      - type: "null"
                  isExpired:
                    type: boolean
                  hasPassphrase:
                    type: boolean
                  createdBy:
                    type: string
                  createdAt:
                    type: string
                    format: date-time
                  token:
                    type: string
                  url:
                    type: string
                    format: uri
                  embedUrl:
                    type: string
                    format: uri
                required:
                  - id
                  - role
                  - label
                  - version
                  - expiresAt
                  - isExpired
                  - hasPassphrase
                  - createdBy
                  - createdAt
                  - token
                  - url
                  - embedUrl
              example:
                id: 9a8b7c6d5e4f3a2b1c0d9e8f
                role: view
                label: Director
                version: 3
                expiresAt: null
                hasPassphrase: false
                createdBy: server
                createdAt: 2026-03-02T09:30:00.000Z
                token: LINK_TOKEN
                url: https://playblast.example/review/gate-reveal?token=LINK_TOKEN
                embedUrl: https://playblast.example/embed/gate-reveal?token=LINK_TOKEN
                isExpired: false
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "408":
          $ref: "#/components/responses/RequestTimeout"
        "409":
          $ref: "#/components/responses/Conflict"
        "413":
          $ref: "#/components/responses/PayloadTooLarge"
        "422":
          $ref: "#/components/responses/UnprocessableEntity"
        "500":
          $ref: "#/components/responses/InternalServerError"
        "507":
          $ref: "#/components/responses/InsufficientStorage"
    get:
      operationId: listLinks
      tags:
        - Links
      summary: List the links that have not been revoked
      description: "Roles: member, admin."
      security:
        - bearer: []
        - session: []
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
          description: The timeline's id.
          example: gate-reveal
      responses:
        "200":
          description: The links, with their tokens.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      type: object
                      properties:
                        id:
                          type: string
                        role:
                          type: string
                          enum:
                            - view
                            - comment
                            - approve
                            - edit
                        label:
                          type:
                            - string
                            - "null"
                        version:
                          type:
                            - integer
                            - "null"
                        expiresAt:
                          anyOf:
                            - type: string
                              format: date-time
                            - type: "null"
                        isExpired:
                          type: boolean
                        hasPassphrase:
                          type: boolean
                        createdBy:
                          type: string
                        createdAt:
                          type: string
                          format: date-time
                        token:
                          type: string
                        url:
                          type: string
                          format: uri
                        embedUrl:
                          type: string
                          format: uri
                      required:
                        - id
                        - role
                        - label
                        - version
                        - expiresAt
                        - isExpired
                        - hasPassphrase
                        - createdBy
                        - createdAt
                        - token
                        - url
                        - embedUrl
                required:
                  - items
              example:
                items:
                  - id: 9a8b7c6d5e4f3a2b1c0d9e8f
                    role: view
                    label: Director
                    version: 3
                    expiresAt: null
                    hasPassphrase: false
                    createdBy: server
                    createdAt: 2026-03-02T09:30:00.000Z
                    token: LINK_TOKEN
                    url: https://playblast.example/review/gate-reveal?token=LINK_TOKEN
                    embedUrl: https://playblast.example/embed/gate-reveal?token=LINK_TOKEN
                    isExpired: false
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "500":
          $ref: "#/components/responses/InternalServerError"
  /v1/timelines/{id}/links/{linkId}:
    delete:
      operationId: revokeLink
      tags:
        - Links
      summary: Revoke a link
      description: "Roles: member, admin."
      security:
        - bearer: []
        - session: []
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
          description: The timeline's id.
          example: gate-reveal
        - name: linkId
          in: path
          required: true
          schema:
            type: string
          description: The link's id.
          example: 9a8b7c6d5e4f3a2b1c0d9e8f
      responses:
        "204":
          description: Its token, and any that it was unlocked for, no longer work.
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "500":
          $ref: "#/components/responses/InternalServerError"
  /v1/caller:
    get:
      operationId: getCaller
      tags:
        - Links
      summary: Find out what a token may do
      description: "Roles: view, comment, approve, edit, member, admin."
      security:
        - bearer: []
        - link: []
        - session: []
      parameters: []
      responses:
        "200":
          description: Who is calling, and what they may do.
          content:
            application/json:
              schema:
                type: object
                properties:
                  name:
                    type: string
                    description: The token's name, the link's label, or the name of the person.
                  role:
                    type: string
                    enum:
                      - view
                      - comment
                      - approve
                      - edit
                      - member
                      - admin
                  person:
                    description: Who has signed in, even if they hold a link.
                    type: object
                    properties:
                      name:
                        type: string
                    required:
                      - name
                  mayApprove:
                    type: boolean
                    description: Whether the caller may approve and request changes.
                  approvalRefusal:
                    description: Why not, if the role would allow it.
                    type: string
                  approvalLinkWarning:
                    description: Why a new link with the role `approve` may be unable to approve.
                    type: string
                  accountAction:
                    description: What a page can offer, on a server that has sign-in.
                    type: string
                    enum:
                      - signIn
                      - signOut
                required:
                  - name
                  - role
                  - mayApprove
              example:
                name: Director
                role: approve
                mayApprove: true
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "500":
          $ref: "#/components/responses/InternalServerError"
  /v1/unlock:
    post:
      operationId: unlock
      tags:
        - Links
      summary: Exchange a link's token and passphrase for a short-lived token
      description: Needs no token.
      security: []
      parameters: []
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                token:
                  description: The link's, unless it is sent in the usual way.
                  type: string
                passphrase:
                  type: string
                  minLength: 1
                  maxLength: 200
              required:
                - passphrase
              additionalProperties: false
            example:
              token: LINK_TOKEN
              passphrase: open sesame
      responses:
        "200":
          description: A token with the rights of the link.
          content:
            application/json:
              schema:
                type: object
                properties:
                  token:
                    type: string
                  expiresAt:
                    type: string
                    format: date-time
                required:
                  - token
                  - expiresAt
              example:
                token: UNLOCKED_TOKEN
                expiresAt: 2026-03-02T09:30:00.000Z
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "408":
          $ref: "#/components/responses/RequestTimeout"
        "413":
          $ref: "#/components/responses/PayloadTooLarge"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "500":
          $ref: "#/components/responses/InternalServerError"
  /v1/folder-links:
    post:
      operationId: createFolderLink
      tags:
        - Links
      summary: Make a link to a folder
      description: "Roles: member, admin."
      security:
        - bearer: []
        - session: []
      parameters:
        - name: Idempotency-Key
          in: header
          description: A repeat of the request under the same key gets the same link.
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                role:
                  type: string
                  enum:
                    - view
                    - comment
                    - approve
                    - edit
                label:
                  description: Who or what it is for. Versions that it saves carry this name.
                  type: string
                  minLength: 1
                  maxLength: 200
                expiresAt:
                  type: string
                  format: date-time
                passphrase:
                  type: string
                  minLength: 1
                  maxLength: 200
                folder:
                  type: string
                  description: The link reaches whatever lies in it or under it, now or later.
              required:
                - role
                - folder
              additionalProperties: false
            example:
              folder: act1
              role: approve
              label: Director
      responses:
        "201":
          description: The link.
          content:
            application/json:
              schema:
                type: object
                properties:
                  id:
                    type: string
                  role:
                    type: string
                    enum:
                      - view
                      - comment
                      - approve
                      - edit
                  label:
                    type:
                      - string
                      - "null"
                  expiresAt:
                    anyOf:
                      - type: string
                        format: date-time
                      - type: "null"
                  isExpired:
                    type: boolean
                  hasPassphrase:
                    type: boolean
                  createdBy:
                    type: string
                  createdAt:
                    type: string
                    format: date-time
                  token:
                    type: string
                  url:
                    type: string
                    format: uri
                  folder:
                    type: string
                required:
                  - id
                  - role
                  - label
                  - expiresAt
                  - isExpired
                  - hasPassphrase
                  - createdBy
                  - createdAt
                  - token
                  - url
                  - folder
              example:
                id: 9a8b7c6d5e4f3a2b1c0d9e8f
                role: approve
                label: Director
                expiresAt: null
                hasPassphrase: false
                createdBy: server
                createdAt: 2026-03-02T09:30:00.000Z
                token: LINK_TOKEN
                url: https://playblast.example/queue?token=LINK_TOKEN
                isExpired: false
                folder: act1
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "408":
          $ref: "#/components/responses/RequestTimeout"
        "409":
          $ref: "#/components/responses/Conflict"
        "413":
          $ref: "#/components/responses/PayloadTooLarge"
        "422":
          $ref: "#/components/responses/UnprocessableEntity"
        "500":
          $ref: "#/components/responses/InternalServerError"
        "507":
          $ref: "#/components/responses/InsufficientStorage"
    get:
      operationId: listFolderLinks
      tags:
        - Links
      summary: List the links to folders that have not been revoked
      description: "Roles: member, admin."
      security:
        - bearer: []
        - session: []
      parameters:
        - name: folder
          in: query
          description: Lists only this folder and its subfolders.
          schema:
            type: string
      responses:
        "200":
          description: The links, with their tokens.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      type: object
                      properties:
                        id:
                          type: string
                        role:
                          type: string
                          enum:
                            - view
                            - comment
                            - approve
                            - edit
                        label:
                          type:
                            - string
                            - "null"
                        expiresAt:
                          anyOf:
                            - type: string
                              format: date-time
                            - type: "null"
                        isExpired:
                          type: boolean
                        hasPassphrase:
                          type: boolean
                        createdBy:
                          type: string
                        createdAt:
                          type: string
                          format: date-time
                        token:
                          type: string
                        url:
                          type: string
                          format: uri
                        folder:
                          type: string
                      required:
                        - id
                        - role
                        - label
                        - expiresAt
                        - isExpired
                        - hasPassphrase
                        - createdBy
                        - createdAt
                        - token
                        - url
                        - folder
                required:
                  - items
              example:
                items:
                  - id: 9a8b7c6d5e4f3a2b1c0d9e8f
                    role: approve
                    label: Director
                    expiresAt: null
                    hasPassphrase: false
                    createdBy: server
                    createdAt: 2026-03-02T09:30:00.000Z
                    token: LINK_TOKEN
                    url: https://playblast.example/queue?token=LINK_TOKEN
                    isExpired: false
                    folder: act1
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "500":
          $ref: "#/components/responses/InternalServerError"
  /v1/folder-links/{linkId}:
    delete:
      operationId: revokeFolderLink
      tags:
        - Links
      summary: Revoke a link to a folder
      description: "Roles: member, admin."
      security:
        - bearer: []
        - session: []
      parameters:
        - name: linkId
          in: path
          required: true
          schema:
            type: string
          description: The link's id.
          example: 9a8b7c6d5e4f3a2b1c0d9e8f
      responses:
        "204":
          description: Its token, and any that it was unlocked for, no longer work.
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "500":
          $ref: "#/components/responses/InternalServerError"
  /auth/sign-in:
    get:
      operationId: signIn
      tags:
        - Sign-in
      summary: Go to the company's provider, to sign in
      description: Needs no token.
      security: []
      parameters:
        - name: return
          in: query
          description: The address on this server to come back to.
          schema:
            type: string
      responses:
        "303":
          description: On to the provider.
        "400":
          description: "`return` is not on this server."
          content:
            text/html: {}
        "404":
          description: The server has no provider.
          content:
            text/html: {}
        "500":
          $ref: "#/components/responses/InternalServerError"
        "503":
          description: The provider cannot be reached.
          content:
            text/html: {}
  /auth/callback:
    get:
      operationId: finishSignIn
      tags:
        - Sign-in
      summary: Come back from the provider
      description: |-
        Register this address with the provider, as the redirect URI.

        Needs no token.
      security: []
      parameters: []
      responses:
        "303":
          description: On to the `return` address, with the session's cookie.
        "400":
          description: The code or the state is wrong or has been used, or the provider has refused.
          content:
            text/html: {}
        "404":
          description: The server has no provider.
          content:
            text/html: {}
        "500":
          $ref: "#/components/responses/InternalServerError"
        "503":
          description: The provider cannot be reached.
          content:
            text/html: {}
  /auth/done:
    get:
      operationId: getSignedInPage
      tags:
        - Sign-in
      summary: Open the page that ends a sign-in in a tab of its own
      description: Needs no token.
      security: []
      parameters: []
      responses:
        "200":
          description: It says whether the browser is signed in.
          content:
            text/html: {}
        "500":
          $ref: "#/components/responses/InternalServerError"
  /v1/sign-out:
    post:
      operationId: signOut
      tags:
        - Sign-in
      summary: End the session that the request's cookie names
      description: Needs no token.
      security: []
      parameters: []
      responses:
        "204":
          description: The cookie no longer works.
        "400":
          $ref: "#/components/responses/BadRequest"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "500":
          $ref: "#/components/responses/InternalServerError"
  /v1/timelines/{id}/comments:
    post:
      operationId: createComment
      tags:
        - Review
      summary: Leave a note, or reply to one
      description: "Roles: comment, approve, edit, member, admin."
      security:
        - bearer: []
        - link: []
        - session: []
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
          description: The timeline's id.
          example: gate-reveal
        - name: Idempotency-Key
          in: header
          description: A repeat under the same key gets the same note. With a key of 24 random hexadecimal digits, that holds
            through any link or token.
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                frame:
                  description: A reply has its thread’s.
                  type: integer
                  minimum: 0
                endFrame:
                  description: The frame after the last of a range.
                  type: integer
                  minimum: 1
                version:
                  description: The latest by default.
                  type: integer
                  minimum: 1
                replyTo:
                  type: string
                text:
                  type: string
                  maxLength: 10000
                author:
                  type: string
                  maxLength: 100
                  pattern: \S
                  description: As typed. The name of a person who has signed in replaces it.
                drawing:
                  type: array
                  items:
                    type: object
                    properties:
                      kind:
                        type: string
                        enum:
                          - pen
                          - arrow
                      color:
                        type: string
                        pattern: ^#[0-9a-fA-F]{6}$
                      points:
                        type: array
                        items:
                          type: array
                          prefixItems:
                            - type: number
                              minimum: -1
                              maximum: 2
                            - type: number
                              minimum: -1
                              maximum: 2
                          items: false
                          minItems: 2
                          maxItems: 2
                      frameOffset:
                        description: In a note on a range, how many frames after its first this was drawn. Left out, it is on all.
                        type: integer
                        minimum: 0
                    required:
                      - kind
                      - color
                      - points
                    additionalProperties: false
                  description: Strokes, whose points run from 0 to 1 across and down the picture. An arrow goes from its first point to
                    its last.
                angle:
                  type: object
                  properties:
                    translation:
                      type: array
                      prefixItems:
                        - type: number
                          minimum: -1000000000
                          maximum: 1000000000
                        - type: number
                          minimum: -1000000000
                          maximum: 1000000000
                        - type: number
                          minimum: -1000000000
                          maximum: 1000000000
                      items: false
                      minItems: 3
                      maxItems: 3
                    rotation:
                      type: array
                      prefixItems:
                        - type: number
                          minimum: -1
                          maximum: 2
                        - type: number
                          minimum: -1
                          maximum: 2
                        - type: number
                          minimum: -1
                          maximum: 2
                        - type: number
                          minimum: -1
                          maximum: 2
                      items: false
                      minItems: 4
                      maxItems: 4
                    fov:
                      type: number
                      exclusiveMinimum: 0
                      exclusiveMaximum: 180
                  required:
                    - translation
                    - rotation
                    - fov
                  additionalProperties: false
                  description: A suggested view, in world space.
              required:
                - text
                - author
              additionalProperties: false
            example:
              frame: 96
              text: Hold on the knight for longer.
              author: Director
      responses:
        "201":
          description: The note.
          content:
            application/json:
              schema:
                type: object
                properties:
                  id:
                    type: string
                  version:
                    type: integer
                  frame:
                    type: integer
                  endFrame:
                    type:
                      - integer
                      - "null"
                  shot:
                    type:
                      - string
                      - "null"
                  currentFrame:
                    type: integer
                    description: Where it lies in the version that was asked for, having followed its shot.
                  currentEndFrame:
                    type:
                      - integer
                      - "null"
                  isShotGone:
                    type: boolean
                  isPictureCut:
                    description: Set if its shot is still there, and no longer shows its picture.
                    type: boolean
                  framesCutFromStart:
                    description: How many of the first frames of its range are no longer shown.
                    type: integer
                  replyTo:
                    type:
                      - string
                      - "null"
                  text:
                    type: string
                  author:
                    type: string
                  by:
                    description: Who really made it, if that was recorded. A link is told no ids or labels but its own.
                    type: object
                    properties:
                      kind:
                        type: string
                        enum:
                          - person
                          - token
                          - link
                          - local
                        description: Only for `person` is the author’s name verified.
                      id:
                        type: string
                      name:
                        description: A person’s name, a token’s name or a link’s label.
                        type: string
                    required:
                      - kind
                  drawing:
                    anyOf:
                      - type: array
                        items:
                          type: object
                          properties:
                            kind:
                              type: string
                              enum:
                                - pen
                                - arrow
                            color:
                              type: string
                              pattern: ^#[0-9a-fA-F]{6}$
                            points:
                              type: array
                              items:
                                type: array
                                prefixItems:
                                  - type: number
                                    minimum: -1
                                    maximum: 2
                                  - type: number
                                    minimum: -1
                                    maximum: 2
                                items: false
                                minItems: 2
                                maxItems: 2
                            frameOffset:
                              description: In a note on a range, how many frames after its first this was drawn. Left out, it is on all.
                              type: integer
                              minimum: 0
                          required:
                            - kind
                            - color
                            - points
                        description: Strokes, whose points run from 0 to 1 across and down the picture. An arrow goes from its first point to
                          its last.
                      - type: "null"
                  angle:
                    anyOf:
                      - type: object
                        properties:
                          translation:
                            type: array
                            prefixItems:
                              - type: number
                                minimum: -1000000000
                                maximum: 1000000000
                              - type: number
                                minimum: -1000000000
                                maximum: 1000000000
                              - type: number
                                minimum: -1000000000
                                maximum: 1000000000
                            items: false
                            minItems: 3
                            maxItems: 3
                          rotation:
                            type: array
                            prefixItems:
                              - type: number
                                minimum: -1
                                maximum: 2
                              - type: number
                                minimum: -1
                                maximum: 2
                              - type: number
                                minimum: -1
                                maximum: 2
                              - type: number
                                minimum: -1
                                maximum: 2
                            items: false
                            minItems: 4
                            maxItems: 4
                          fov:
                            type: number
                            exclusiveMinimum: 0
                            exclusiveMaximum: 180
                        required:
                          - translation
                          - rotation
                          - fov
                        description: A suggested view, in world space.
                      - type: "null"
                  resolved:
                    type: boolean
                  createdAt:
                    type: string
                    format: date-time
                  editedAt:
                    anyOf:
                      - type: string
                        format: date-time
                      - type: "null"
                  key:
                    type: string
                    description: Lets its author change it.
                required:
                  - id
                  - version
                  - frame
                  - endFrame
                  - shot
                  - currentFrame
                  - currentEndFrame
                  - isShotGone
                  - replyTo
                  - text
                  - author
                  - drawing
                  - angle
                  - resolved
                  - createdAt
                  - editedAt
                  - key
              example:
                id: 7c1e9a52d3b84f60a1c2e3d4
                version: 3
                frame: 96
                endFrame: null
                shot: sh020
                currentFrame: 108
                currentEndFrame: null
                isShotGone: false
                replyTo: null
                text: Hold on the knight for longer.
                author: Director
                drawing: null
                angle: null
                resolved: false
                createdAt: 2026-03-02T09:30:00.000Z
                editedAt: null
                key: NOTE_KEY
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "408":
          $ref: "#/components/responses/RequestTimeout"
        "409":
          $ref: "#/components/responses/Conflict"
        "413":
          $ref: "#/components/responses/PayloadTooLarge"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "500":
          $ref: "#/components/responses/InternalServerError"
        "507":
          $ref: "#/components/responses/InsufficientStorage"
    get:
      operationId: listComments
      tags:
        - Review
      summary: List the notes of every version, placed in one
      description: |-
        A pinned link sees only those of its own version. Without `limit`, `cursor` or `since`, all are listed.

        Roles: comment, approve, edit, member, admin.
      security:
        - bearer: []
        - link: []
        - session: []
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
          description: The timeline's id.
          example: gate-reveal
        - name: version
          in: query
          description: A version's number, `latest` or `approved`. By default the latest, or the one that a link is pinned to.
          schema:
            anyOf:
              - type: integer
                minimum: 1
              - type: string
                enum:
                  - latest
                  - approved
        - name: format
          in: query
          schema:
            default: json
            type: string
            enum:
              - json
              - csv
        - name: limit
          in: query
          description: Asks for a page of at most this many notes.
          schema:
            type: integer
            minimum: 1
            maximum: 1000
        - name: cursor
          in: query
          description: The `next` of the page before.
          schema:
            type: string
            pattern: ^\d{1,15}$
        - name: since
          in: query
          description: A `revision`. Only what has changed since then is listed, or the answer is 410 if that is not known.
          schema:
            type: string
            maxLength: 100
        - name: withPlaces
          in: query
          description: With `since`, also says where every note lies in the version.
          schema:
            type: boolean
      responses:
        "200":
          description: The oldest first; as CSV, by frame.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      type: object
                      properties:
                        id:
                          type: string
                        version:
                          type: integer
                        frame:
                          type: integer
                        endFrame:
                          type:
                            - integer
                            - "null"
                        shot:
                          type:
                            - string
                            - "null"
                        currentFrame:
                          type: integer
                          description: Where it lies in the version that was asked for, having followed its shot.
                        currentEndFrame:
                          type:
                            - integer
                            - "null"
                        isShotGone:
                          type: boolean
                        isPictureCut:
                          description: Set if its shot is still there, and no longer shows its picture.
                          type: boolean
                        framesCutFromStart:
                          description: How many of the first frames of its range are no longer shown.
                          type: integer
                        replyTo:
                          type:
                            - string
                            - "null"
                        text:
                          type: string
                        author:
                          type: string
                        by:
                          description: Who really made it, if that was recorded. A link is told no ids or labels but its own.
                          type: object
                          properties:
                            kind:
                              type: string
                              enum:
                                - person
                                - token
                                - link
                                - local
                              description: Only for `person` is the author’s name verified.
                            id:
                              type: string
                            name:
                              description: A person’s name, a token’s name or a link’s label.
                              type: string
                          required:
                            - kind
                        drawing:
                          anyOf:
                            - type: array
                              items:
                                type: object
                                properties:
                                  kind:
                                    type: string
                                    enum:
                                      - pen
                                      - arrow
                                  color:
                                    type: string
                                    pattern: ^#[0-9a-fA-F]{6}$
                                  points:
                                    type: array
                                    items:
                                      type: array
                                      prefixItems:
                                        - type: number
                                          minimum: -1
                                          maximum: 2
                                        - type: number
                                          minimum: -1
                                          maximum: 2
                                      items: false
                                      minItems: 2
                                      maxItems: 2
                                  frameOffset:
                                    description: In a note on a range, how many frames after its first this was drawn. Left out, it is on all.
                                    type: integer
                                    minimum: 0
                                required:
                                  - kind
                                  - color
                                  - points
                              description: Strokes, whose points run from 0 to 1 across and down the picture. An arrow goes from its first point to
                                its last.
                            - type: "null"
                        angle:
                          anyOf:
                            - type: object
                              properties:
                                translation:
                                  type: array
                                  prefixItems:
                                    - type: number
                                      minimum: -1000000000
                                      maximum: 1000000000
                                    - type: number
                                      minimum: -1000000000
                                      maximum: 1000000000
                                    - type: number
                                      minimum: -1000000000
                                      maximum: 1000000000
                                  items: false
                                  minItems: 3
                                  maxItems: 3
                                rotation:
                                  type: array
                                  prefixItems:
                                    - type: number
                                      minimum: -1
                                      maximum: 2
                                    - type: number
                                      minimum: -1
                                      maximum: 2
                                    - type: number
                                      minimum: -1
                                      maximum: 2
                                    - type: number
                                      minimum: -1
                                      maximum: 2
                                  items: false
                                  minItems: 4
                                  maxItems: 4
                                fov:
                                  type: number
                                  exclusiveMinimum: 0
                                  exclusiveMaximum: 180
                              required:
                                - translation
                                - rotation
                                - fov
                              description: A suggested view, in world space.
                            - type: "null"
                        resolved:
                          type: boolean
                        createdAt:
                          type: string
                          format: date-time
                        editedAt:
                          anyOf:
                            - type: string
                              format: date-time
                            - type: "null"
                      required:
                        - id
                        - version
                        - frame
                        - endFrame
                        - shot
                        - currentFrame
                        - currentEndFrame
                        - isShotGone
                        - replyTo
                        - text
                        - author
                        - drawing
                        - angle
                        - resolved
                        - createdAt
                        - editedAt
                  next:
                    description: "In a page: the cursor of the next one, or null on the last."
                    type:
                      - string
                      - "null"
                  revision:
                    description: In a page, or with `since`. Of several pages, keep that of the first.
                    type: string
                  deleted:
                    description: "With `since`: the ids of the notes that have been deleted."
                    type: array
                    items:
                      type: string
                  places:
                    description: With `withPlaces`.
                    type: array
                    items:
                      type: object
                      properties:
                        id:
                          type: string
                        currentFrame:
                          type: integer
                          description: Where it lies in the version that was asked for, having followed its shot.
                        currentEndFrame:
                          type:
                            - integer
                            - "null"
                        isShotGone:
                          type: boolean
                        isPictureCut:
                          description: Set if its shot is still there, and no longer shows its picture.
                          type: boolean
                        framesCutFromStart:
                          description: How many of the first frames of its range are no longer shown.
                          type: integer
                      required:
                        - id
                        - currentFrame
                        - currentEndFrame
                        - isShotGone
                required:
                  - items
              example:
                items:
                  - id: 7c1e9a52d3b84f60a1c2e3d4
                    version: 3
                    frame: 96
                    endFrame: null
                    shot: sh020
                    currentFrame: 108
                    currentEndFrame: null
                    isShotGone: false
                    replyTo: null
                    text: Hold on the knight for longer.
                    author: Director
                    drawing: null
                    angle: null
                    resolved: false
                    createdAt: 2026-03-02T09:30:00.000Z
                    editedAt: null
            text/csv: {}
        "304":
          description: It is as `If-None-Match` says.
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "410":
          $ref: "#/components/responses/Gone"
        "412":
          $ref: "#/components/responses/PreconditionFailed"
        "500":
          $ref: "#/components/responses/InternalServerError"
  /v1/timelines/{id}/comments/{commentId}:
    patch:
      operationId: changeComment
      tags:
        - Review
      summary: Edit or resolve a note
      description: |-
        Anyone who may write notes may resolve one. Changing its text takes its key.

        Roles: comment, approve, edit, member, admin.
      security:
        - bearer: []
        - link: []
        - session: []
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
          description: The timeline's id.
          example: gate-reveal
        - name: commentId
          in: path
          required: true
          schema:
            type: string
          description: The note's id.
          example: 7c1e9a52d3b84f60a1c2e3d4
        - name: key
          in: query
          description: From the answer that made the note.
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                text:
                  type: string
                  minLength: 1
                  maxLength: 10000
                resolved:
                  type: boolean
                key:
                  description: From the answer that made the note.
                  type: string
              additionalProperties: false
            example:
              resolved: true
      responses:
        "200":
          description: The note.
          content:
            application/json:
              schema:
                type: object
                properties:
                  id:
                    type: string
                  version:
                    type: integer
                  frame:
                    type: integer
                  endFrame:
                    type:
                      - integer
                      - "null"
                  shot:
                    type:
                      - string
                      - "null"
                  currentFrame:
                    type: integer
                    description: Where it lies in the version that was asked for, having followed its shot.
                  currentEndFrame:
                    type:
                      - integer
                      - "null"
                  isShotGone:
                    type: boolean
                  isPictureCut:
                    description: Set if its shot is still there, and no longer shows its picture.
                    type: boolean
                  framesCutFromStart:
                    description: How many of the first frames of its range are no longer shown.
                    type: integer
                  replyTo:
                    type:
                      - string
                      - "null"
                  text:
                    type: string
                  author:
                    type: string
                  by:
                    description: Who really made it, if that was recorded. A link is told no ids or labels but its own.
                    type: object
                    properties:
                      kind:
                        type: string
                        enum:
                          - person
                          - token
                          - link
                          - local
                        description: Only for `person` is the author’s name verified.
                      id:
                        type: string
                      name:
                        description: A person’s name, a token’s name or a link’s label.
                        type: string
                    required:
                      - kind
                  drawing:
                    anyOf:
                      - type: array
                        items:
                          type: object
                          properties:
                            kind:
                              type: string
                              enum:
                                - pen
                                - arrow
                            color:
                              type: string
                              pattern: ^#[0-9a-fA-F]{6}$
                            points:
                              type: array
                              items:
                                type: array
                                prefixItems:
                                  - type: number
                                    minimum: -1
                                    maximum: 2
                                  - type: number
                                    minimum: -1
                                    maximum: 2
                                items: false
                                minItems: 2
                                maxItems: 2
                            frameOffset:
                              description: In a note on a range, how many frames after its first this was drawn. Left out, it is on all.
                              type: integer
                              minimum: 0
                          required:
                            - kind
                            - color
                            - points
                        description: Strokes, whose points run from 0 to 1 across and down the picture. An arrow goes from its first point to
                          its last.
                      - type: "null"
                  angle:
                    anyOf:
                      - type: object
                        properties:
                          translation:
                            type: array
                            prefixItems:
                              - type: number
                                minimum: -1000000000
                                maximum: 1000000000
                              - type: number
                                minimum: -1000000000
                                maximum: 1000000000
                              - type: number
                                minimum: -1000000000
                                maximum: 1000000000
                            items: false
                            minItems: 3
                            maxItems: 3
                          rotation:
                            type: array
                            prefixItems:
                              - type: number
                                minimum: -1
                                maximum: 2
                              - type: number
                                minimum: -1
                                maximum: 2
                              - type: number
                                minimum: -1
                                maximum: 2
                              - type: number
                                minimum: -1
                                maximum: 2
                            items: false
                            minItems: 4
                            maxItems: 4
                          fov:
                            type: number
                            exclusiveMinimum: 0
                            exclusiveMaximum: 180
                        required:
                          - translation
                          - rotation
                          - fov
                        description: A suggested view, in world space.
                      - type: "null"
                  resolved:
                    type: boolean
                  createdAt:
                    type: string
                    format: date-time
                  editedAt:
                    anyOf:
                      - type: string
                        format: date-time
                      - type: "null"
                required:
                  - id
                  - version
                  - frame
                  - endFrame
                  - shot
                  - currentFrame
                  - currentEndFrame
                  - isShotGone
                  - replyTo
                  - text
                  - author
                  - drawing
                  - angle
                  - resolved
                  - createdAt
                  - editedAt
              example:
                id: 7c1e9a52d3b84f60a1c2e3d4
                version: 3
                frame: 96
                endFrame: null
                shot: sh020
                currentFrame: 108
                currentEndFrame: null
                isShotGone: false
                replyTo: null
                text: Hold on the knight for longer.
                author: Director
                drawing: null
                angle: null
                resolved: false
                createdAt: 2026-03-02T09:30:00.000Z
                editedAt: null
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "408":
          $ref: "#/components/responses/RequestTimeout"
        "413":
          $ref: "#/components/responses/PayloadTooLarge"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "500":
          $ref: "#/components/responses/InternalServerError"
        "507":
          $ref: "#/components/responses/InsufficientStorage"
    delete:
      operationId: deleteComment
      tags:
        - Review
      summary: Delete a note, with its replies
      description: |-
        A link needs the key of the note.

        Roles: comment, approve, edit, member, admin.
      security:
        - bearer: []
        - link: []
        - session: []
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
          description: The timeline's id.
          example: gate-reveal
        - name: commentId
          in: path
          required: true
          schema:
            type: string
          description: The note's id.
          example: 7c1e9a52d3b84f60a1c2e3d4
        - name: key
          in: query
          description: From the answer that made the note.
          schema:
            type: string
        - name: withReplies
          in: query
          description: With `false`, a note that has replies is not deleted.
          schema:
            default: true
            type: boolean
      responses:
        "204":
          description: Deleted.
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "409":
          $ref: "#/components/responses/Conflict"
        "500":
          $ref: "#/components/responses/InternalServerError"
  /v1/timelines/{id}/decisions:
    post:
      operationId: createDecision
      tags:
        - Review
      summary: Approve a version or a shot, or ask for changes
      description: >-
        `version=approved` then means the highest version whose last decision approves it. A decision on a shot never
        counts for that.


        Roles: approve, member, admin.
      security:
        - bearer: []
        - link: []
        - session: []
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
          description: The timeline's id.
          example: gate-reveal
        - name: Idempotency-Key
          in: header
          description: A repeat of the request under the same key gets the same decision.
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                version:
                  type: integer
                  minimum: 1
                shot:
                  description: The `id` of a shot. Left out, the decision is on the whole version.
                  type: string
                status:
                  type: string
                  enum:
                    - approved
                    - changesRequested
                author:
                  type: string
                  maxLength: 100
                  pattern: \S
                  description: As typed. The name of a person who has signed in replaces it.
              required:
                - version
                - status
                - author
              additionalProperties: false
            example:
              version: 3
              status: approved
              author: Director
      responses:
        "201":
          description: The decision.
          content:
            application/json:
              schema:
                type: object
                properties:
                  id:
                    type: string
                  version:
                    type: integer
                  shot:
                    description: The `id` of a shot. Left out, the decision is on the whole version.
                    type: string
                  status:
                    type: string
                    enum:
                      - approved
                      - changesRequested
                  author:
                    type: string
                  by:
                    description: Who really made it, if that was recorded. A link is told no ids or labels but its own.
                    type: object
                    properties:
                      kind:
                        type: string
                        enum:
                          - person
                          - token
                          - link
                          - local
                        description: Only for `person` is the author’s name verified.
                      id:
                        type: string
                      name:
                        description: A person’s name, a token’s name or a link’s label.
                        type: string
                    required:
                      - kind
                  createdAt:
                    type: string
                    format: date-time
                required:
                  - id
                  - version
                  - status
                  - author
                  - createdAt
              example:
                id: 0b9d4e7f1a2c3b5d6e8f9a01
                version: 3
                status: approved
                author: Director
                createdAt: 2026-03-02T09:30:00.000Z
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "408":
          $ref: "#/components/responses/RequestTimeout"
        "413":
          $ref: "#/components/responses/PayloadTooLarge"
        "422":
          $ref: "#/components/responses/UnprocessableEntity"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "500":
          $ref: "#/components/responses/InternalServerError"
        "507":
          $ref: "#/components/responses/InsufficientStorage"
    get:
      operationId: listDecisions
      tags:
        - Review
      summary: List the decisions, the oldest first
      description: "Roles: view, comment, approve, edit, member, admin."
      security:
        - bearer: []
        - link: []
        - session: []
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
          description: The timeline's id.
          example: gate-reveal
        - name: withShots
          in: query
          description: Also lists the decisions on single shots.
          schema:
            default: false
            type: boolean
      responses:
        "200":
          description: Of every version that the caller may see.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      type: object
                      properties:
                        id:
                          type: string
                        version:
                          type: integer
                        shot:
                          description: The `id` of a shot. Left out, the decision is on the whole version.
                          type: string
                        status:
                          type: string
                          enum:
                            - approved
                            - changesRequested
                        author:
                          type: string
                        by:
                          description: Who really made it, if that was recorded. A link is told no ids or labels but its own.
                          type: object
                          properties:
                            kind:
                              type: string
                              enum:
                                - person
                                - token
                                - link
                                - local
                              description: Only for `person` is the author’s name verified.
                            id:
                              type: string
                            name:
                              description: A person’s name, a token’s name or a link’s label.
                              type: string
                          required:
                            - kind
                        createdAt:
                          type: string
                          format: date-time
                      required:
                        - id
                        - version
                        - status
                        - author
                        - createdAt
                required:
                  - items
              example:
                items:
                  - id: 0b9d4e7f1a2c3b5d6e8f9a01
                    version: 3
                    status: approved
                    author: Director
                    createdAt: 2026-03-02T09:30:00.000Z
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "500":
          $ref: "#/components/responses/InternalServerError"
  /v1/timelines/{id}/updates:
    get:
      operationId: followTimeline
      tags:
        - Review
      summary: Follow what happens to a timeline
      description: >-
        The stream starts with `reset`, which means "fetch afresh", or with the missed updates and then `resumed`. Then
        come the events `version`, `note`, `note-deleted`, `decision`, `render`, `presence` and `dailies`, as far as the
        caller may see them. Nothing follows `deleted` or `ended`. A comment is sent every 10 seconds.


        Roles: view, comment, approve, edit, member, admin.
      security:
        - bearer: []
        - link: []
        - session: []
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
          description: The timeline's id.
          example: gate-reveal
        - name: lastEventId
          in: query
          description: The id of the last update that arrived, to resume after it.
          schema:
            type: string
            maxLength: 100
        - name: activity
          in: query
          description: Lists the caller among those who have the timeline open.
          schema:
            type: string
            enum:
              - editing
              - reviewing
              - viewing
        - name: name
          in: query
          description: The person's name, for that list.
          schema:
            type: string
            maxLength: 100
        - name: Last-Event-ID
          in: header
          description: Takes the place of `lastEventId`. An `EventSource` sends it by itself.
          schema:
            type: string
      responses:
        "200":
          description: Server-sent events.
          content:
            text/event-stream: {}
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "500":
          $ref: "#/components/responses/InternalServerError"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
  /v1/updates:
    post:
      operationId: followTimelines
      tags:
        - Review
      summary: Follow several timelines over one connection
      description: >-
        Each subscription has its own credential, and gets the events of `/v1/timelines/{id}/updates`. Their data is `{
        subscription, id, data }`, where `subscription` is its index in the request. One that is refused gets `ended`,
        and the others go on.


        Needs no token.
      security: []
      parameters: []
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                subscriptions:
                  minItems: 1
                  maxItems: 100
                  type: array
                  items:
                    type: object
                    properties:
                      timelineId:
                        type: string
                        maxLength: 128
                      token:
                        description: The link or token to follow it with. By default, the request's own.
                        type: string
                      lastEventId:
                        description: The id of the last update that arrived, to resume after it.
                        type: string
                        maxLength: 100
                      activity:
                        description: Lists the caller among those who have the timeline open.
                        type: string
                        enum:
                          - editing
                          - reviewing
                          - viewing
                      name:
                        description: The person's name, for that list.
                        type: string
                        maxLength: 100
                    required:
                      - timelineId
                    additionalProperties: false
                clientId:
                  description: A random id that a page keeps when it reconnects, so that it is listed once, and not to itself.
                  type: string
                  maxLength: 64
              required:
                - subscriptions
              additionalProperties: false
            example:
              subscriptions:
                - timelineId: gate-reveal
                  token: LINK_TOKEN
      responses:
        "200":
          description: Server-sent events.
          content:
            text/event-stream: {}
        "400":
          $ref: "#/components/responses/BadRequest"
        "408":
          $ref: "#/components/responses/RequestTimeout"
        "413":
          $ref: "#/components/responses/PayloadTooLarge"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "500":
          $ref: "#/components/responses/InternalServerError"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
  /v1/timelines/{id}/dailies:
    get:
      operationId: getDailies
      tags:
        - Review
      summary: See what is being presented
      description: >-
        Each link has a room of its own. Callers with no link share one for each timeline. The stream of updates carries
        the same state as the event `dailies`.


        Roles: view, comment, approve, edit, member, admin.
      security:
        - bearer: []
        - link: []
        - session: []
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
          description: The timeline's id.
          example: gate-reveal
      responses:
        "200":
          description: The caller's room.
          content:
            application/json:
              schema:
                type: object
                properties:
                  revision:
                    type: integer
                    description: Of two states, the one with the higher revision was made later.
                  presentation:
                    anyOf:
                      - type: object
                        properties:
                          id:
                            type: string
                            pattern: ^[\w-]{8,64}$
                            description: A random id, which the presenter makes each time that it starts to present.
                          timelineId:
                            type: string
                            description: On a link to a folder, this may be another timeline than the one asked about.
                          name:
                            type:
                              - string
                              - "null"
                          isVerified:
                            type: boolean
                            description: Whether the name comes from a sign-in or a token.
                          ageMs:
                            type: number
                            description: How long ago the server last heard from the presenter.
                          version:
                            type: integer
                            minimum: 1
                          frame:
                            type: integer
                            minimum: 0
                          speed:
                            type: number
                            minimum: -8
                            maximum: 8
                            description: Negative in reverse, and 0 while paused.
                          loop:
                            anyOf:
                              - type: object
                                properties:
                                  start:
                                    type: integer
                                    minimum: 0
                                  end:
                                    type: integer
                                    minimum: 1
                                    description: The frame after the last.
                                required:
                                  - start
                                  - end
                              - type: "null"
                            description: The frames that playing repeats.
                          drawing:
                            type: array
                            items:
                              type: object
                              properties:
                                kind:
                                  type: string
                                  enum:
                                    - pen
                                    - arrow
                                color:
                                  type: string
                                  pattern: ^#[0-9a-fA-F]{6}$
                                points:
                                  type: array
                                  items:
                                    type: array
                                    prefixItems:
                                      - type: number
                                        minimum: -1
                                        maximum: 2
                                      - type: number
                                        minimum: -1
                                        maximum: 2
                                    items: false
                                    minItems: 2
                                    maxItems: 2
                                frameOffset:
                                  description: In a note on a range, how many frames after its first this was drawn. Left out, it is on all.
                                  type: integer
                                  minimum: 0
                              required:
                                - kind
                                - color
                                - points
                            description: Strokes, whose points run from 0 to 1 across and down the picture. An arrow goes from its first point to
                              its last.
                        required:
                          - id
                          - timelineId
                          - name
                          - isVerified
                          - ageMs
                          - version
                          - frame
                          - speed
                          - loop
                          - drawing
                      - type: "null"
                    description: It is null while nobody is presenting.
                required:
                  - revision
                  - presentation
              example:
                revision: 1893456000000000
                presentation:
                  id: 3fa85f6457174562b3fc2c96
                  timelineId: gate-reveal
                  name: Director
                  isVerified: false
                  ageMs: 0
                  version: 1
                  frame: 0
                  speed: 0
                  loop: null
                  drawing: []
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "500":
          $ref: "#/components/responses/InternalServerError"
    put:
      operationId: presentInDailies
      tags:
        - Review
      summary: Present a frame to the room
      description: >-
        Send the whole view after each change, and every 3 seconds. The presentation ends after 90 seconds of silence.
        The answer is 409 if someone else is presenting, or if this presentation has been stopped or taken over. A
        drawing needs the role `comment`.


        Roles: view, comment, approve, edit, member, admin.
      security:
        - bearer: []
        - link: []
        - session: []
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
          description: The timeline's id.
          example: gate-reveal
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                id:
                  type: string
                  pattern: ^[\w-]{8,64}$
                  description: A random id, which the presenter makes each time that it starts to present.
                sequence:
                  type: integer
                  minimum: 0
                  description: Rises with each message. One that arrives after a later one is ignored.
                takeOver:
                  default: false
                  description: Replaces whoever is presenting.
                  type: boolean
                name:
                  default: ""
                  description: The presenter's name. That of a sign-in or a token replaces it.
                  type: string
                  maxLength: 100
                version:
                  type: integer
                  minimum: 1
                frame:
                  type: integer
                  minimum: 0
                speed:
                  default: 0
                  type: number
                  minimum: -8
                  maximum: 8
                  description: Negative in reverse, and 0 while paused.
                loop:
                  default: null
                  anyOf:
                    - type: object
                      properties:
                        start:
                          type: integer
                          minimum: 0
                        end:
                          type: integer
                          minimum: 1
                          description: The frame after the last.
                      required:
                        - start
                        - end
                      additionalProperties: false
                    - type: "null"
                  description: The frames that playing repeats.
                drawing:
                  default: []
                  type: array
                  items:
                    type: object
                    properties:
                      kind:
                        type: string
                        enum:
                          - pen
                          - arrow
                      color:
                        type: string
                        pattern: ^#[0-9a-fA-F]{6}$
                      points:
                        type: array
                        items:
                          type: array
                          prefixItems:
                            - type: number
                              minimum: -1
                              maximum: 2
                            - type: number
                              minimum: -1
                              maximum: 2
                          items: false
                          minItems: 2
                          maxItems: 2
                      frameOffset:
                        description: In a note on a range, how many frames after its first this was drawn. Left out, it is on all.
                        type: integer
                        minimum: 0
                    required:
                      - kind
                      - color
                      - points
                    additionalProperties: false
                  description: Strokes, whose points run from 0 to 1 across and down the picture. An arrow goes from its first point to
                    its last.
              required:
                - id
                - sequence
                - version
                - frame
              additionalProperties: false
            example:
              id: 3fa85f6457174562b3fc2c96
              sequence: 0
              version: 1
              frame: 0
      responses:
        "204":
          description: The caller is presenting.
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "408":
          $ref: "#/components/responses/RequestTimeout"
        "409":
          $ref: "#/components/responses/Conflict"
        "413":
          $ref: "#/components/responses/PayloadTooLarge"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "500":
          $ref: "#/components/responses/InternalServerError"
    delete:
      operationId: stopPresenting
      tags:
        - Review
      summary: Stop presenting
      description: "Roles: view, comment, approve, edit, member, admin."
      security:
        - bearer: []
        - link: []
        - session: []
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
          description: The timeline's id.
          example: gate-reveal
        - name: presentation
          in: query
          description: A random id, which the presenter makes each time that it starts to present.
          schema:
            type: string
            pattern: ^[\w-]{8,64}$
      responses:
        "204":
          description: That presentation is over. Any other goes on.
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "500":
          $ref: "#/components/responses/InternalServerError"
  /v1/timelines/{id}/shots:
    get:
      operationId: listShots
      tags:
        - Review
      summary: List the shots, and which are approved
      description: "Roles: view, comment, approve, edit, member, admin."
      security:
        - bearer: []
        - link: []
        - session: []
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
          description: The timeline's id.
          example: gate-reveal
        - name: version
          in: query
          description: A version's number, `latest` or `approved`. By default the latest, or the one that a link is pinned to.
          schema:
            anyOf:
              - type: integer
                minimum: 1
              - type: string
                enum:
                  - latest
                  - approved
        - name: withStatus
          in: query
          description: Without the status, no versions are compared, which is quicker.
          schema:
            default: true
            type: boolean
      responses:
        "200":
          description: Runs of frames with one name and one camera.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      type: object
                      properties:
                        start:
                          type: integer
                        end:
                          type: integer
                        id:
                          type: string
                          description: "What a decision calls it: its name or else its camera, numbered from the second use."
                        name:
                          type:
                            - string
                            - "null"
                        camera:
                          type:
                            - string
                            - "null"
                        actionStart:
                          type: integer
                          description: The frame of the action that shows on `start`.
                        actionEnd:
                          type: integer
                          description: The frame of the action after the last that it shows.
                        status:
                          description: A decision holds in later versions for as long as the shot looks and sounds the same.
                          type: string
                          enum:
                            - awaitingReview
                            - changesRequested
                            - approved
                        lastApproved:
                          description: If the shot has changed since it was approved, where the approved one lies.
                          type: object
                          properties:
                            start:
                              type: integer
                            end:
                              type: integer
                            version:
                              type: integer
                          required:
                            - start
                            - end
                            - version
                      required:
                        - start
                        - end
                        - id
                        - name
                        - camera
                        - actionStart
                        - actionEnd
                  markers:
                    description: The markers of the timeline, if it has any.
                    type: array
                    items:
                      type: object
                      properties:
                        frame:
                          type: number
                        name:
                          type: string
                        color:
                          type: string
                      required:
                        - frame
                required:
                  - items
              example:
                items:
                  - id: sh010
                    name: sh010
                    camera: crane
                    start: 0
                    end: 72
                    actionStart: 0
                    actionEnd: 72
                    status: approved
        "304":
          description: It is as `If-None-Match` says.
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "412":
          $ref: "#/components/responses/PreconditionFailed"
        "422":
          $ref: "#/components/responses/UnprocessableEntity"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "500":
          $ref: "#/components/responses/InternalServerError"
  /v1/timelines/{id}/diff:
    get:
      operationId: diffVersions
      tags:
        - Review
      summary: Find the frames that differ from another version, and how
      description: "Roles: view, comment, approve, edit, member, admin."
      security:
        - bearer: []
        - link: []
        - session: []
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
          description: The timeline's id.
          example: gate-reveal
        - name: version
          in: query
          description: A version's number, `latest` or `approved`. By default the latest, or the one that a link is pinned to.
          schema:
            anyOf:
              - type: integer
                minimum: 1
              - type: string
                enum:
                  - latest
                  - approved
        - name: base
          in: query
          description: The version to compare with.
          schema:
            anyOf:
              - type: integer
                minimum: 1
              - type: string
                enum:
                  - latest
                  - approved
      responses:
        "200":
          description: The difference.
          content:
            application/json:
              schema:
                type: object
                properties:
                  ranges:
                    type: array
                    items:
                      type: object
                      properties:
                        start:
                          type: integer
                        end:
                          type: integer
                      required:
                        - start
                        - end
                    description: The frames whose state differs, or that only one version has.
                  playRanges:
                    type: array
                    items:
                      type: object
                      properties:
                        start:
                          type: integer
                        end:
                          type: integer
                      required:
                        - start
                        - end
                    description: The frames that look or sound different. A camera that is not live does not count.
                  changes:
                    type: array
                    items:
                      type: object
                      properties:
                        start:
                          type: integer
                        end:
                          type: integer
                        object:
                          type: string
                        property:
                          type: string
                        message:
                          type: string
                      required:
                        - start
                        - end
                        - property
                        - message
                  alignment:
                    description: After a re-cut, the frames that `base` has too, and where each range starts there. These are compared.
                    type: array
                    items:
                      type: object
                      properties:
                        start:
                          type: integer
                        end:
                          type: integer
                        baseStart:
                          type: integer
                      required:
                        - start
                        - end
                        - baseStart
                required:
                  - ranges
                  - playRanges
                  - changes
              example:
                ranges:
                  - start: 32
                    end: 61
                playRanges:
                  - start: 32
                    end: 61
                changes:
                  - object: cam
                    property: translation
                    start: 32
                    end: 61
                    message: cam is up to 0.4 m lower on frames 32 to 60
        "304":
          description: It is as `If-None-Match` says.
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "412":
          $ref: "#/components/responses/PreconditionFailed"
        "422":
          $ref: "#/components/responses/UnprocessableEntity"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "500":
          $ref: "#/components/responses/InternalServerError"
  /v1/timelines/{id}/preview:
    post:
      operationId: getPreview
      tags:
        - Review
      summary: Get the video that review pages play, starting it if need be
      description: |-
        A draft is rendered first, then the full video. Everyone shares them, so ask as often as you like.

        Roles: view, comment, approve, edit, member, admin.
      security:
        - bearer: []
        - link: []
        - session: []
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
          description: The timeline's id.
          example: gate-reveal
        - name: version
          in: query
          description: A version's number, `latest` or `approved`. By default the latest, or the one that a link is pinned to.
          schema:
            anyOf:
              - type: integer
                minimum: 1
              - type: string
                enum:
                  - latest
                  - approved
      responses:
        "200":
          description: How far it is.
          content:
            application/json:
              schema:
                type: object
                properties:
                  version:
                    type: integer
                  video:
                    anyOf:
                      - type: object
                        properties:
                          renderId:
                            type: string
                          quality:
                            type: string
                            enum:
                              - draft
                              - full
                        required:
                          - renderId
                          - quality
                      - type: "null"
                  progress:
                    type: number
                  error:
                    type:
                      - string
                      - "null"
                  earlierVersion:
                    description: While there is no video, the newest earlier version that has one.
                    type:
                      - integer
                      - "null"
                required:
                  - version
                  - video
                  - progress
                  - error
                  - earlierVersion
              example:
                version: 4
                video: null
                progress: 0.4
                error: null
                earlierVersion: 3
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "500":
          $ref: "#/components/responses/InternalServerError"
  /healthz:
    get:
      operationId: getHealth
      tags:
        - Operations
      summary: Check that the server is alive
      description: Needs no token.
      security: []
      parameters: []
      responses:
        "200":
          description: It is.
          content:
            application/json:
              schema:
                type: object
                properties:
                  status:
                    type: string
                    const: ok
                required:
                  - status
              example:
                status: ok
        "500":
          $ref: "#/components/responses/InternalServerError"
  /readyz:
    get:
      operationId: getReadiness
      tags:
        - Operations
      summary: Check that it can take work, and has drawn a frame unless it leaves that to workers
      description: Needs no token.
      security: []
      parameters: []
      responses:
        "200":
          description: It can.
          content:
            application/json:
              schema:
                type: object
                properties:
                  status:
                    type: string
                    const: ready
                  backend:
                    type: string
                required:
                  - status
                  - backend
              example:
                status: ready
                backend: mesa
        "500":
          $ref: "#/components/responses/InternalServerError"
        "503":
          $ref: "#/components/responses/ServiceUnavailable"
  /metrics:
    get:
      operationId: getMetrics
      tags:
        - Operations
      summary: Get Prometheus metrics
      description: "Roles: member, admin."
      security:
        - bearer: []
        - session: []
      parameters: []
      responses:
        "200":
          description: In the text format.
          content:
            text/plain: {}
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "500":
          $ref: "#/components/responses/InternalServerError"
  /v1/farm/workers/{workerId}:
    put:
      operationId: hearWorker
      tags:
        - Farm
      summary: Join the farm, and stay in it
      description: |-
        Only for `playblast worker` of the same build. It may change in any release.

        Roles: member, admin.
      security:
        - bearer: []
        - session: []
      parameters:
        - name: workerId
          in: path
          required: true
          schema:
            type: string
          description: The worker's own name for itself.
          example: render-07-5f5f5f5f
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                build:
                  type: string
                  maxLength: 100
                  description: The worker's version of Playblast, and of the page that draws.
                fingerprint:
                  type: string
                  format: sha256_hex
                  description: Equal for workers that make equal chunks.
                slots:
                  type: integer
                  minimum: 1
                  maximum: 256
                tasks:
                  maxItems: 1000
                  type: array
                  items:
                    type: string
                    maxLength: 100
                  description: What it is working on.
              required:
                - build
                - fingerprint
                - slots
                - tasks
              additionalProperties: false
            example:
              build: 1.0.0+5f5f5f5f5f5f
              fingerprint: 5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f
              slots: 1
              tasks: []
      responses:
        "200":
          description: What the worker should know.
          content:
            application/json:
              schema:
                type: object
                properties:
                  prefix:
                    type: string
                    description: Of this server's keys in Redis.
                  unwanted:
                    type: array
                    items:
                      type: string
                    description: The tasks that it should drop.
                required:
                  - prefix
                  - unwanted
              example:
                prefix: playblast-5f5f
                unwanted: []
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "408":
          $ref: "#/components/responses/RequestTimeout"
        "409":
          $ref: "#/components/responses/Conflict"
        "413":
          $ref: "#/components/responses/PayloadTooLarge"
        "500":
          $ref: "#/components/responses/InternalServerError"
  /v1/farm/files/{hash}:
    get:
      operationId: getFarmFile
      tags:
        - Farm
      summary: Fetch a script or a model that a task needs
      description: |-
        Only for `playblast worker` of the same build. It may change in any release.

        Roles: member, admin.
      security:
        - bearer: []
        - session: []
      parameters:
        - name: hash
          in: path
          required: true
          schema:
            type: string
          description: The file's SHA-256.
          example: 5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f5f
      responses:
        "200":
          description: The file.
          content:
            application/octet-stream: {}
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "500":
          $ref: "#/components/responses/InternalServerError"
  /v1/farm/results/{taskId}:
    put:
      operationId: deliverResult
      tags:
        - Farm
      summary: Deliver a chunk or a still
      description: |-
        Only for `playblast worker` of the same build. It may change in any release.

        Roles: member, admin.
      security:
        - bearer: []
        - session: []
      parameters:
        - name: taskId
          in: path
          required: true
          schema:
            type: string
          description: The task's id.
          example: 5f5f5f5f-5f5f-4f5f-9f5f-5f5f5f5f5f5f
      requestBody:
        required: true
        description: An MP4, or raw RGB.
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
      responses:
        "204":
          description: It was taken.
        "400":
          $ref: "#/components/responses/BadRequest"
        "401":
          $ref: "#/components/responses/Unauthorized"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "408":
          $ref: "#/components/responses/RequestTimeout"
        "413":
          $ref: "#/components/responses/PayloadTooLarge"
        "422":
          $ref: "#/components/responses/UnprocessableEntity"
        "500":
          $ref: "#/components/responses/InternalServerError"
        "507":
          $ref: "#/components/responses/InsufficientStorage"
  /:
    get:
      operationId: getHome
      tags:
        - Pages
      summary: Open the home page
      description: Needs no token.
      security: []
      parameters: []
      responses:
        "200":
          description: The page.
          content:
            text/html: {}
        "500":
          $ref: "#/components/responses/InternalServerError"
  /timeline-editor.js:
    get:
      operationId: getElement
      tags:
        - Pages
      summary: Get `<timeline-editor>`, as an ES module
      description: Needs no token.
      security: []
      parameters: []
      responses:
        "200":
          description: The script.
          content:
            text/javascript: {}
        "304":
          description: It is as `If-None-Match` says.
        "412":
          $ref: "#/components/responses/PreconditionFailed"
        "500":
          $ref: "#/components/responses/InternalServerError"
  /timeline-editor.classic.js:
    get:
      operationId: getClassicElement
      tags:
        - Pages
      summary: Get `<timeline-editor>`, as a classic script
      description: Needs no token.
      security: []
      parameters: []
      responses:
        "200":
          description: The script.
          content:
            text/javascript: {}
        "304":
          description: It is as `If-None-Match` says.
        "412":
          $ref: "#/components/responses/PreconditionFailed"
        "500":
          $ref: "#/components/responses/InternalServerError"
  /playblast.h:
    get:
      operationId: getRuntimeHeader
      tags:
        - Pages
      summary: Get the C header that plays a `.cutscene`
      description: Needs no token.
      security: []
      parameters: []
      responses:
        "200":
          description: The header.
          content:
            text/plain: {}
        "304":
          description: It is as `If-None-Match` says.
        "412":
          $ref: "#/components/responses/PreconditionFailed"
        "500":
          $ref: "#/components/responses/InternalServerError"
  /static/{staticFile}:
    get:
      operationId: getStaticFile
      tags:
        - Pages
      summary: Get a file that a page or the element loads
      description: |-
        Their names may change with any release.

        Needs no token.
      security: []
      parameters:
        - name: staticFile
          in: path
          required: true
          schema:
            type: string
          description: The file's name.
          example: page.css
      responses:
        "200":
          description: The file.
          content:
            text/javascript: {}
            text/css: {}
            application/json: {}
            application/wasm: {}
            image/jpeg: {}
            image/svg+xml: {}
            text/plain: {}
            application/octet-stream: {}
        "304":
          description: It is as `If-None-Match` says.
        "404":
          $ref: "#/components/responses/NotFound"
        "412":
          $ref: "#/components/responses/PreconditionFailed"
        "500":
          $ref: "#/components/responses/InternalServerError"
  /review/{id}:
    get:
      operationId: getReviewPage
      tags:
        - Pages
      summary: Open a link's review page
      description: |-
        The query takes `token`, `version`, `frame` and `theme`.

        Needs no token.
      security: []
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
          description: The timeline's id.
          example: gate-reveal
      responses:
        "200":
          description: The page. Any site may frame it. It says so if its link has expired or been revoked.
          content:
            text/html: {}
        "404":
          $ref: "#/components/responses/NotFound"
        "500":
          $ref: "#/components/responses/InternalServerError"
  /embed/{id}:
    get:
      operationId: getEmbedPage
      tags:
        - Pages
      summary: Open the element, for an iframe
      description: |-
        The query takes `version`, and each of the element's attributes but `src`.

        Needs no token.
      security: []
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
          description: The timeline's id.
          example: gate-reveal
      responses:
        "200":
          description: The page. Any site may frame it. It says so if its link has expired or been revoked.
          content:
            text/html: {}
        "404":
          $ref: "#/components/responses/NotFound"
        "500":
          $ref: "#/components/responses/InternalServerError"
  /queue:
    get:
      operationId: getQueuePage
      tags:
        - Pages
      summary: Open the page of a folder's link
      description: |-
        The query takes `token` and `theme`.

        Needs no token.
      security: []
      parameters: []
      responses:
        "200":
          description: The page. Any site may frame it. It says so if its link has expired or been revoked.
          content:
            text/html: {}
        "500":
          $ref: "#/components/responses/InternalServerError"
  /oembed:
    get:
      operationId: getOembed
      tags:
        - Pages
      summary: Describe a link for embedding
      description: Needs no token.
      security: []
      parameters:
        - name: url
          in: query
          description: A link's `url` or `embedUrl`.
          schema:
            type: string
        - name: format
          in: query
          description: Only `json`.
          schema:
            type: string
        - name: maxwidth
          in: query
          schema:
            type: integer
        - name: maxheight
          in: query
          schema:
            type: integer
      responses:
        "200":
          description: oEmbed 1.0, of the type `rich`.
          content:
            application/json:
              schema:
                type: object
                properties:
                  version:
                    type: string
                    const: "1.0"
                  type:
                    type: string
                    const: rich
                  provider_name:
                    type: string
                  provider_url:
                    type: string
                  title:
                    type: string
                  html:
                    type: string
                  width:
                    type: integer
                  height:
                    type: integer
                  thumbnail_url:
                    type: string
                  thumbnail_width:
                    type: integer
                  thumbnail_height:
                    type: integer
                required:
                  - version
                  - type
                  - provider_name
                  - provider_url
                  - title
                  - html
                  - width
                  - height
              example:
                version: "1.0"
                type: rich
                provider_name: Playblast
                provider_url: https://playblast.example/
                title: Gate reveal
                html: <iframe …></iframe>
                width: 960
                height: 600
        "401":
          $ref: "#/components/responses/Unauthorized"
        "404":
          $ref: "#/components/responses/NotFound"
        "500":
          $ref: "#/components/responses/InternalServerError"
        "501":
          $ref: "#/components/responses/NotImplemented"
  /docs:
    get:
      operationId: getReference
      tags:
        - Reference
      summary: Read this reference
      description: Needs no token.
      security: []
      parameters: []
      responses:
        "200":
          description: The page.
          content:
            text/html: {}
        "500":
          $ref: "#/components/responses/InternalServerError"
  /docs/{file}:
    get:
      operationId: getReferenceFile
      tags:
        - Reference
      summary: Get the reference page's script or styles
      description: Needs no token.
      security: []
      parameters:
        - name: file
          in: path
          required: true
          schema:
            type: string
          description: The file's name.
          example: reference.js
      responses:
        "200":
          description: The file.
          content:
            text/javascript: {}
            text/css: {}
        "404":
          $ref: "#/components/responses/NotFound"
        "500":
          $ref: "#/components/responses/InternalServerError"
  /openapi.yaml:
    get:
      operationId: getOpenApi
      tags:
        - Reference
      summary: Get this description
      description: Needs no token.
      security: []
      parameters: []
      responses:
        "200":
          description: OpenAPI 3.1.
          content:
            application/yaml: {}
        "500":
          $ref: "#/components/responses/InternalServerError"
webhooks:
  renderEnded:
    post:
      operationId: renderEnded
      summary: A render has ended
      description: Signed as Standard Webhooks describes. Every try has the same `webhook-id`.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                type:
                  type: string
                  enum:
                    - render.done
                    - render.failed
                    - render.cancelled
                timestamp:
                  type: string
                  format: date-time
                data:
                  type: object
                  properties:
                    id:
                      type: string
                    status:
                      type: string
                      enum:
                        - queued
                        - running
                        - done
                        - failed
                        - cancelled
                    progress:
                      type: number
                      minimum: 0
                      maximum: 1
                    frameCount:
                      type: integer
                    framesDrawn:
                      type: integer
                    framesReused:
                      type: integer
                      description: Frames that were cached, shared with another job, or the same as the one before.
                    timelineId:
                      type:
                        - string
                        - "null"
                    version:
                      type:
                        - integer
                        - "null"
                    warnings:
                      type: array
                      items:
                        type: object
                        properties:
                          code:
                            type: string
                          message:
                            type: string
                        required:
                          - code
                          - message
                    error:
                      anyOf:
                        - type: object
                          properties:
                            code:
                              type: string
                            detail:
                              type: string
                          required:
                            - code
                            - detail
                        - type: "null"
                    url:
                      type: string
                      format: uri
                    videoUrl:
                      anyOf:
                        - type: string
                          format: uri
                        - type: "null"
                    createdAt:
                      type: string
                      format: date-time
                    finishedAt:
                      anyOf:
                        - type: string
                          format: date-time
                        - type: "null"
                  required:
                    - id
                    - status
                    - progress
                    - frameCount
                    - framesDrawn
                    - framesReused
                    - timelineId
                    - version
                    - warnings
                    - error
                    - url
                    - videoUrl
                    - createdAt
                    - finishedAt
              required:
                - type
                - timestamp
                - data
            example:
              type: render.done
              timestamp: 2026-03-02T09:30:00.000Z
              data:
                id: 5f1c0e7a9b3d4c6e8a0b2d4f
                status: done
                progress: 1
                frameCount: 120
                framesDrawn: 30
                framesReused: 90
                timelineId: gate-reveal
                version: 3
                warnings: []
                error: null
                url: https://playblast.example/v1/renders/5f1c0e7a9b3d4c6e8a0b2d4f
                videoUrl: https://playblast.example/v1/renders/5f1c0e7a9b3d4c6e8a0b2d4f/video
                createdAt: 2026-03-02T09:30:00.000Z
                finishedAt: 2026-03-02T09:30:00.000Z
      responses:
        2XX:
          description: Received. Anything else is tried again, except 410.
components:
  securitySchemes:
    bearer:
      type: http
      scheme: bearer
    link:
      type: apiKey
      in: query
      name: token
      description: A link's token only.
    session:
      type: apiKey
      in: cookie
      name: playblast_session
      description: Set by signing in. It works only from the server's own pages.
  schemas:
    Problem:
      type: object
      properties:
        type:
          type: string
          const: about:blank
        title:
          type: string
        status:
          type: integer
        code:
          type: string
          description: "Stable: branch on this."
        detail:
          type: string
          description: Names the cause, for a person.
        path:
          description: The parameter, or the place in the document.
          type: string
        offset:
          description: The byte of the file.
          type: integer
        requestId:
          type: string
      required:
        - type
        - title
        - status
        - code
        - detail
        - requestId
  responses:
    BadRequest:
      description: Bad Request.
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
          example:
            type: about:blank
            title: Bad Request
            status: 400
            code: invalid-parameter
            detail: 'widht: unknown field; the nearest is "width"'
            requestId: a1b2c3
    Unauthorized:
      description: Unauthorized.
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
          example:
            type: about:blank
            title: Unauthorized
            status: 401
            code: unauthorized
            detail: 'Send a token, as "Authorization: Bearer TOKEN".'
            requestId: a1b2c3
    Forbidden:
      description: Forbidden.
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
          example:
            type: about:blank
            title: Forbidden
            status: 403
            code: forbidden
            detail: This link is for another timeline.
            requestId: a1b2c3
    NotFound:
      description: Not Found.
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
          example:
            type: about:blank
            title: Not Found
            status: 404
            code: not-found
            detail: There is no timeline "gate-reveal".
            requestId: a1b2c3
    RequestTimeout:
      description: Request Timeout.
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
          example:
            type: about:blank
            title: Request Timeout
            status: 408
            code: request-timeout
            detail: The request's body stopped after 1048576 bytes, and nothing more came for 60 s (PLAYBLAST_IDLE_TIMEOUT_SECONDS).
              Nothing was saved; send it again.
            requestId: a1b2c3
    Conflict:
      description: Conflict.
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
          example:
            type: about:blank
            title: Conflict
            status: 409
            code: not-ready
            detail: The render is still running.
            requestId: a1b2c3
    Gone:
      description: Gone.
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
          example:
            type: about:blank
            title: Gone
            status: 410
            code: video-expired
            detail: The video has left the cache. Render it again.
            requestId: a1b2c3
    PreconditionFailed:
      description: Precondition Failed.
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
          example:
            type: about:blank
            title: Precondition Failed
            status: 412
            code: precondition-failed
            detail: The latest version is 4. Nothing was saved.
            requestId: a1b2c3
    PayloadTooLarge:
      description: Payload Too Large.
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
          example:
            type: about:blank
            title: Payload Too Large
            status: 413
            code: too-large
            detail: The limit for a timeline is 134217728 bytes.
            requestId: a1b2c3
    RangeNotSatisfiable:
      description: Range Not Satisfiable.
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
          example:
            type: about:blank
            title: Range Not Satisfiable
            status: 416
            code: range-not-satisfiable
            detail: The file has 1000 bytes.
            requestId: a1b2c3
    UnprocessableEntity:
      description: Unprocessable Entity.
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
          example:
            type: about:blank
            title: Unprocessable Entity
            status: 422
            code: invalid-dump
            detail: "the dump fits no layout. In the nearest, cks-count8-bool1, at byte 252: the frame rate is 0; expected 1 to 240"
            requestId: a1b2c3
    TooManyRequests:
      description: Too Many Requests.
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
          example:
            type: about:blank
            title: Too Many Requests
            status: 429
            code: queue-full
            detail: The queue is full, with 100 renders.
            requestId: a1b2c3
    InternalServerError:
      description: Internal Server Error.
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
          example:
            type: about:blank
            title: Internal Server Error
            status: 500
            code: internal
            detail: Something went wrong inside the server. Its log has the details.
            requestId: a1b2c3
    NotImplemented:
      description: Not Implemented.
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
          example:
            type: about:blank
            title: Not Implemented
            status: 501
            code: not-implemented
            detail: Only format=json is offered.
            requestId: a1b2c3
    ServiceUnavailable:
      description: Service Unavailable.
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
          example:
            type: about:blank
            title: Service Unavailable
            status: 503
            code: no-renderer
            detail: The renderer is still starting.
            requestId: a1b2c3
    InsufficientStorage:
      description: Insufficient Storage.
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
          example:
            type: about:blank
            title: Insufficient Storage
            status: 507
            code: disk-full
            detail: The server's disk is full, so this was not saved.
            requestId: a1b2c3
