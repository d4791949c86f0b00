# The instances and address map of Cornell's computer_640_16bit_video, for the mock.

instance ARM_A9_HPS altera_hps {h2f_axi_master {} h2f_lw_axi_master {} h2f_reset {}}
instance System_PLL altera_up_avalon_sys_sdram_pll {sys_clk {} reset_source {}}
instance SDRAM altera_avalon_new_sdram_controller {s1 67108864}
instance Onchip_SRAM altera_avalon_onchip_memory2 {clk1 {} s1 131072 s2 131072}
instance AV_Config altera_up_avalon_audio_and_video_config {avalon_av_config_slave 16}
instance Pixel_DMA_Addr_Translation altera_up_avalon_video_dma_ctrl_addr_trans {slave 16}
instance VGA_Subsystem VGA_Subsystem {
    pixel_dma_master {} char_buffer_slave 8192 char_buffer_control_slave 8
}
add_connection System_PLL.sys_clk Onchip_SRAM.clk1

proc map {host agent address} {
    add_connection $host $agent
    set_connection_parameter_value $host/$agent baseAddress $address
}
map ARM_A9_HPS.h2f_axi_master SDRAM.s1 0x0000
map ARM_A9_HPS.h2f_axi_master Onchip_SRAM.s2 0x08000000
map ARM_A9_HPS.h2f_axi_master VGA_Subsystem.char_buffer_slave 0x09000000
map ARM_A9_HPS.h2f_lw_axi_master AV_Config.avalon_av_config_slave 0x3000
map ARM_A9_HPS.h2f_lw_axi_master Pixel_DMA_Addr_Translation.slave 0x3020
map ARM_A9_HPS.h2f_lw_axi_master VGA_Subsystem.char_buffer_control_slave 0x3030
map VGA_Subsystem.pixel_dma_master SDRAM.s1 0x0000
