# Only its decoder.
set(celt
    bands celt celt_decoder celt_lpc cwrs entcode entdec entenc kiss_fft laplace mathops mdct modes pitch quant_bands
    rate vq)
set(silk
    bwexpander bwexpander_32 CNG code_signs dec_API decode_core decode_frame decode_indices decode_parameters
    decode_pitch decode_pulses decoder_set_fs gain_quant init_decoder lin2log log2lin LPC_analysis_filter LPC_fit
    LPC_inv_pred_gain NLSF2A NLSF_decode NLSF_stabilize NLSF_unpack pitch_est_tables PLC resampler
    resampler_private_AR2 resampler_private_down_FIR resampler_private_IIR_FIR resampler_private_up2_HQ resampler_rom
    shell_coder sort stereo_decode_pred stereo_MS_to_LR sum_sqr_shift table_LSF_cos tables_gain tables_LTP
    tables_NLSF_CB_NB_MB tables_NLSF_CB_WB tables_other tables_pitch_lag tables_pulses_per_block)
list(TRANSFORM celt REPLACE ".+" "celt/\\0.c")
list(TRANSFORM silk REPLACE ".+" "silk/\\0.c")
molt_library_from_source(opus AS deps::opus
    SOURCES ${celt} ${silk} src/opus.c src/opus_decoder.c src/opus_multistream.c src/opus_multistream_decoder.c
    INCLUDE include
    DEFINE OPUS_BUILD VAR_ARRAYS HAVE_LRINT HAVE_LRINTF
    LINKS deps::ogg)
target_include_directories(web_opus PRIVATE ${opus_SOURCE}/celt ${opus_SOURCE}/silk ${opus_SOURCE}/silk/float)
